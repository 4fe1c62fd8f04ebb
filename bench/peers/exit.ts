// Every exit path calls process.exit, because Dawn would keep the process alive.
import { writeSync } from "node:fs";
import { format } from "node:util";

function exit(status: number, stream: { fd: number }, line: string): never {
  writeSync(stream.fd, `${line}\n`);
  process.exit(status);
}

export function succeed(result: object): never {
  exit(0, process.stdout, JSON.stringify(result));
}

export function fail(...message: unknown[]): never {
  exit(1, process.stderr, format(...message));
}

export function usageError(message: string): never {
  exit(2, process.stderr, message);
}
