import type { EditorState, TransactionSpec } from "@codemirror/state";
import { kindOf } from "./paths.ts";

const stringsAndComments = /#.*|"(?:\\.|[^"\\])*"?|'[^']*'?/g;

function keyAndValue(path: string, quoted: string): string {
  const kind = kindOf(path);
  if (kind === "module") return `modules = [${quoted}]`;
  return `${kind === "image" ? "texture" : kind === "font" ? "font" : "file"} = ${quoted}`;
}

/** Writes a path in place of the string at the cursor. Where no value can stand, it adds a line with a key. */
export function writePath(state: EditorState, path: string): TransactionSpec {
  const quoted = JSON.stringify(path);
  const replace = (from: number, to: number, insert: string): TransactionSpec => ({
    changes: { from, to, insert },
    // Inside the string, so that the next file replaces this one.
    selection: { anchor: from + insert.lastIndexOf('"') },
    scrollIntoView: true,
    userEvent: "input.paste",
  });

  const { from: cursor, to: selectionEnd } = state.selection.main;
  const line = state.doc.lineAt(cursor);
  const strings = Array.from(line.text.matchAll(stringsAndComments))
    .filter(([token]) => !token.startsWith("#"))
    .map(({ 0: token, index }) => ({ token, from: line.from + index, to: line.from + index + token.length }));
  const atCursor = strings.find(({ from, to }) => from <= cursor && cursor <= to);
  if (atCursor) return replace(atCursor.from, atCursor.to, quoted);

  const before = state.sliceDoc(0, cursor).replace(stringsAndComments, (token) => (token.startsWith("#") ? "" : token));
  const isValueMissing = /^\s*($|[,\]}#])/.test(state.sliceDoc(selectionEnd, Math.max(line.to, selectionEnd)));
  if (/[=[,]/.test(before.trimEnd().slice(-1)) && (isValueMissing || selectionEnd > cursor))
    return replace(cursor, selectionEnd, quoted);

  // A drop often lands beside the string that it was aimed at.
  const similar = strings.find(({ token }) => kindOf(path) !== "other" && kindOf(token.slice(1, -1)) === kindOf(path));
  if (similar) return replace(similar.from, similar.to, quoted);
  return replace(line.to, line.to, (line.text.trim() ? "\n" : "") + keyAndValue(path, quoted));
}
