import { basename } from "node:path";
import { parseArgs } from "node:util";
import { usageError } from "./exit.ts";

const defaultCount = 10_000_000;

export interface Workload {
  /** A sprite's full width in pixels, or 0 for points. */
  width: number;
  count: number;
}

function parseCount(count: string): number {
  if (!/^[1-9]\d*$/.test(count)) usageError(`COUNT must be a whole number above 0, not ${JSON.stringify(count)}`);
  return Number(count);
}

export function readArguments(): Workload {
  const [, script = "", width, count = String(defaultCount), ...extra] = process.argv;
  if (width === undefined || extra.length > 0) usageError(`usage: node ${basename(script)} WIDTH [COUNT]`);
  if (!/^\d+(\.\d+)?$/.test(width)) usageError(`WIDTH must be a number of pixels, not ${JSON.stringify(width)}`);
  return { width: Number(width), count: parseCount(count) };
}

export function readSceneArguments(known: string[]): { names: string[]; count: number } {
  const usage = `usage: node ${basename(process.argv[1] ?? "")} [--count COUNT] SCENE...\nscenes: ${known.join(", ")}`;
  const options = { count: { type: "string", default: String(defaultCount) } } as const;
  try {
    const { positionals: names, values } = parseArgs({ options, allowPositionals: true });
    if (names.length === 0 || !names.every((name) => known.includes(name))) usageError(usage);
    return { names, count: parseCount(values.count) };
  } catch {
    usageError(usage);
  }
}
