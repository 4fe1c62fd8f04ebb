// Every way out ends the process at once, because Dawn would keep it alive.
import { writeSync } from "node:fs";
import { format } from "node:util";

function exit(status: number, stream: { fd: number }, line: string): never {
  writeSync(stream.fd, `${line}\n`);
  process.exit(status);
}

export function succeed(result: object): never {
  exit(0, process.stdout, JSON.stringify(result));
}

export function fail(...why: unknown[]): never {
  exit(1, process.stderr, format(...why));
}

export function refuse(why: string): never {
  exit(2, process.stderr, why);
}
