import { MathUtils, type Accessor } from "@gltf-transform/core";

/** Its numbers, tightly packed, with normalised integers decoded. */
export function floatsOf(accessor: Accessor): Float32Array {
  const numbers = (accessor.getArray() ?? []) as ArrayLike<number>;
  if (numbers instanceof Float32Array) return numbers;
  const floats = new Float32Array(numbers);
  const type = accessor.getComponentType();
  return accessor.getNormalized() ? floats.map((number) => MathUtils.decodeNormalizedInt(number, type)) : floats;
}
