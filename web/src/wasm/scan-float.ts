const decoder = new TextDecoder("ascii");
const leadingFloat = /^-?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan(\(\w*\))?)/i;

/** For include/fast_float/fast_float.h. Stores at `result` the number that a text starts with, and gives its length. */
export function scanFloat({ buffer }: WebAssembly.Memory, text: number, length: number, result: number): number {
  const number = leadingFloat.exec(decoder.decode(new Uint8Array(buffer, text, length)))?.[0];
  if (number === undefined) return 0;
  new DataView(buffer).setFloat64(result, parseFloat(number.replace(/inf/i, "Infinity")), true);
  return number.length;
}
