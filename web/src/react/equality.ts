// Props are compared by value, since an inline object is new on each render.
import type { ParamValue, Source, TextSource } from "../index.ts";

const isText = (source: Source) => source instanceof Object && "text" in source;

const isSame = (a: unknown, b: unknown) => (a instanceof URL && b instanceof URL ? a.href === b.href : a === b);

function isSameFiles(a: TextSource["files"], b: TextSource["files"]): boolean {
  if (!a || !b) return a === b;
  return Object.keys({ ...a, ...b }).every((path) => isSame(a[path], b[path]));
}

export function isSameSource(a: Source, b: Source): boolean {
  if (!isText(a) || !isText(b)) return isSame(a, b);
  return a.text === b.text && a.name === b.name && isSame(a.base, b.base) && isSameFiles(a.files, b.files);
}

/** Equal for equal values. As text, it is not changed by what later happens to an array. */
export const paramKey = (value: ParamValue): string =>
  JSON.stringify(value instanceof Object ? Array.from(value) : value);
