import { spawnSync } from "node:child_process";
import { getHeapStatistics } from "node:v8";
import { fail } from "./exit.ts";

/** Node's heap limit is fixed at startup, so this restarts the script with a larger one if necessary. */
export function ensureHeapSize(mebibytes: number): void {
  if (getHeapStatistics().heap_size_limit >= mebibytes * 2 ** 20) return;
  const command = [`--max-old-space-size=${mebibytes}`, ...process.argv.slice(1)];
  const { status, signal, error } = spawnSync(process.execPath, command, { stdio: "inherit" });
  process.exit(status ?? fail(error ?? `ended by ${String(signal)}`));
}
