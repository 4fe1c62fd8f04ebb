// Checks of the numbers that a host passes in. Each error names the field.
import { MoteError } from "./problems.ts";

/** Empty unless it is a list of finite numbers. */
export function numbersIn(list: unknown): Float32Array {
  const items = typeof list === "object" && list !== null ? Array.from(list as ArrayLike<number>) : [];
  return Float32Array.from(items.every(Number.isFinite) ? items : []);
}

/** From 2 or 3 numbers. */
export function vectorOf(list: ArrayLike<number> | undefined, name: string): number[] | undefined {
  if (list === undefined) return undefined;
  const given = list as ArrayLike<number> | null;
  const vector = [given?.[0], given?.[1], given?.length === 2 ? 0 : given?.[2]];
  if ((given?.length ?? 0) > 3 || !vector.every(Number.isFinite))
    throw new MoteError(`${name} must be 2 or 3 finite numbers`);
  return vector as number[];
}

export function checkLength(list: ArrayLike<number> | undefined, length: number, name: string): void {
  if (list?.length !== length) throw new MoteError(`${name} must be ${length} numbers`);
}

/** Takes -1, and other results of JavaScript's bitwise operators, as unsigned. */
export function maskOf(layers: number): number {
  if (layers !== layers >>> 0 && layers !== (layers | 0)) throw new MoteError("layers is a mask of 32 bits");
  return layers >>> 0;
}
