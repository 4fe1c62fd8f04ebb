import { basename } from "node:path";
import { usageError } from "./exit.ts";

const defaultCount = 10_000_000;

export interface Workload {
  /** A sprite's full width in pixels, or 0 for points. */
  width: number;
  count: number;
}

export function readArguments(): Workload {
  const [, script = "", width, count = String(defaultCount), ...extra] = process.argv;
  if (width === undefined || extra.length > 0) usageError(`usage: node ${basename(script)} WIDTH [COUNT]`);
  if (!/^\d+(\.\d+)?$/.test(width)) usageError(`WIDTH must be a number of pixels, not ${JSON.stringify(width)}`);
  if (!/^[1-9]\d*$/.test(count)) usageError(`COUNT must be a whole number above 0, not ${JSON.stringify(count)}`);
  return { width: Number(width), count: Number(count) };
}
