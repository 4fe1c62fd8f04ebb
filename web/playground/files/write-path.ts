import type { EditorState, TransactionSpec } from "@codemirror/state";
import { useFile } from "../editing.ts";
import { changeBetween } from "../text/gesture.ts";

/** Writes a path at the cursor if a value is missing there, and else gives it to the nearest key that takes it. */
export function writePath(state: EditorState, path: string): TransactionSpec {
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  const before = state.doc.toString();
  const common = { scrollIntoView: true, userEvent: "input.paste" };
  if (/=\s*$/.test(before.slice(line.from, from)) && /^\s*($|[,}#])/.test(before.slice(to, line.to))) {
    const insert = JSON.stringify(path);
    return { ...common, changes: { from, to, insert }, selection: { anchor: from + insert.length - 1 } };
  }
  const used = useFile(before, from, path);
  if (!used)
    throw new Error(`Nothing here takes ${path}. Add a module or a draw for it first, such as { type = "mesh" }.`);
  // Inside the string, so that the next file replaces this one.
  return { ...common, changes: changeBetween(before, used.text), selection: { anchor: Math.max(used.to - 1, 0) } };
}
