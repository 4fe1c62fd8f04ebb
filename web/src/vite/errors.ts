import path from "node:path";
import { normalizePath, type Rollup } from "vite";
import { MoteError, type Problem } from "../index.ts";

/** Vite's overlay shows a frame only if it has a gutter. */
function frameOf({ line, excerpt }: Problem): string {
  const [code = "", caret = ""] = excerpt.split("\n");
  return `${line} |${code}\n${" ".repeat(String(line).length)} |${caret}`;
}

/** Vite shows one place, so the other problems follow the first one's excerpt. */
export function viteError(first: Problem, others: Problem[], effect: string, isBuild: boolean): Rollup.RollupError {
  const { message, line, column } = first;
  const file = first.file ? normalizePath(path.resolve(path.dirname(effect), first.file)) : effect;
  // A build puts the effect's own path before any line and column, even those of a WGSL module.
  if (line === 0 || (isBuild && file !== effect))
    return { message: new MoteError([{ ...first, file }, ...others]).message };
  const frame = [frameOf(first), new MoteError(others).message].join("\n").trimEnd();
  return { message, id: file, loc: { file, line, column }, frame };
}
