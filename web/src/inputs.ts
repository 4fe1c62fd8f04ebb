// The host's own points and meshes, for modules that name an `input`.
import type { Structs } from "../generated/layouts.ts";
import { MoteError } from "./problems.ts";
import type { Given } from "./wasm/structs.ts";

export type AttributeType = "float32" | "uint8" | "uint16" | "uint32";

/** Where an attribute's elements are, in an array or a buffer that may hold others too. */
export interface AttributeLayout {
  /** Of the first element, in bytes. */
  offset?: number | undefined;
  /** In bytes; by default an element's size. */
  stride?: number | undefined;
  /** By default the typed array's own. In a buffer, indices are uint32, and the others float32. */
  type?: AttributeType | undefined;
  /** How many numbers an element has. */
  components?: number | undefined;
}

/**
 * Numbers, which are copied during the call, or a buffer with STORAGE usage, which the next update reads. Arrays of a
 * type that the GPU does not take, such as Float64Array, are converted.
 */
export type Attribute =
  | ArrayLike<number>
  | GPUBuffer
  | (AttributeLayout & ({ data: ArrayLike<number> | ArrayBuffer | DataView } | { buffer: GPUBuffer }));

export interface Points {
  /** By default, as many as `positions` holds. */
  count?: number | undefined;
  /** 3 or 2 floats. */
  positions: Attribute;
  /** 3 or 4: uint8 as sRGB, or else linear, as floats or normalised uint16. */
  colors?: Attribute | undefined;
  normals?: Attribute | undefined;
  /** For `inherit_velocity`. */
  velocities?: Attribute | undefined;
}

export interface Mesh extends Omit<Points, "count" | "velocities"> {
  /** By default, as many as `positions` holds. */
  vertexCount?: number | undefined;
  /** By default, as many as `indices` holds. */
  indexCount?: number | undefined;
  /** uint16 or uint32. Without them, each three vertices are a triangle. */
  indices?: Attribute | undefined;
  /** 4 of any type, into the matrices of `setPose`. */
  jointIndices?: Attribute | undefined;
  /** 4 floats, uint8 or uint16. They are normalised. */
  jointWeights?: Attribute | undefined;
}

interface Resolved {
  bytes?: Uint8Array;
  buffer?: GPUBuffer;
  offset: number;
  stride: number;
  type: AttributeType;
  components: number;
}

const arrayTypes = { float32: Float32Array, uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array };
const types = Object.keys(arrayTypes) as AttributeType[];
/** How many components each attribute may have, with the default first. */
const widths = {
  positions: [3, 2],
  colors: [3, 4],
  normals: [3],
  velocities: [3, 2],
  jointIndices: [4],
  jointWeights: [4],
  indices: [1],
  matrices: [16],
} as const;
type Name = keyof typeof widths;

const hasLength = (value: unknown): value is ArrayLike<number> =>
  typeof value === "object" && value !== null && "length" in value;

function wholeNumber(value: number, name: string): number {
  if (value !== value >>> 0) throw new MoteError(`${name} must be a whole number from 0 to 4294967295`);
  return value;
}

const ownTypeOf = (data: unknown) =>
  data instanceof Uint8ClampedArray ? "uint8" : types.find((type) => data instanceof arrayTypes[type]);

function bytesOf(data: unknown, type: AttributeType): Uint8Array | undefined {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  const view = hasLength(data) && !ownTypeOf(data) ? new arrayTypes[type](data) : data;
  return ArrayBuffer.isView(view) ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : undefined;
}

/** A tightly packed array's components follow from its length, if the `count` is known. */
function resolve(name: Name, given: Attribute | undefined, count?: number): Resolved {
  const described = given instanceof GPUBuffer ? { buffer: given } : hasLength(given) ? { data: given } : given;
  const { data, buffer, ...layout } = (described ?? {}) as AttributeLayout & { data?: unknown; buffer?: unknown };
  const type = layout.type ?? ownTypeOf(data) ?? (name === "indices" ? "uint32" : "float32");
  if (!types.includes(type)) throw new MoteError(`${name}.type must be one of ${types.join(", ")}`);
  const bytes = bytesOf(data, type);
  const storage = buffer instanceof GPUBuffer ? { buffer } : bytes && { bytes };
  if (!storage) throw new MoteError(`${name} must be an array of numbers, { data }, or { buffer } with a GPUBuffer`);

  const offset = wholeNumber(layout.offset ?? 0, `${name}.offset`);
  const size = arrayTypes[type].BYTES_PER_ELEMENT;
  const fills = (width: number) => !layout.stride && bytes?.length === offset + (count ?? NaN) * width * size;
  const components = wholeNumber(
    layout.components ?? widths[name].find(fills) ?? widths[name][0],
    `${name}.components`,
  );
  const stride = wholeNumber(layout.stride ?? 0, `${name}.stride`) || components * size;
  return { ...storage, offset, stride, type, components };
}

/** The `given` count, or else that of the elements that the attribute holds. */
function countOf(name: Name, attribute: Resolved, given: number | undefined): number {
  if (given !== undefined) return wholeNumber(given, `the count of ${name}`);
  const { bytes, buffer, offset, stride, type, components } = attribute;
  const size = components * arrayTypes[type].BYTES_PER_ELEMENT;
  const room = (bytes?.length ?? buffer?.size ?? 0) - offset;
  if (bytes && stride === size && room % size !== 0)
    throw new MoteError(`${name} does not hold a whole number of elements of ${components} components`);
  return Math.max(Math.floor((room - size) / stride) + 1, 0);
}

function describeVertices(given: Partial<Points & Mesh> | undefined, count: number | undefined, others: Name[]) {
  const positions = resolve("positions", given?.positions, count);
  const known = countOf("positions", positions, count);
  const present = Object.entries(given ?? {}).filter(([name, each]) => each && others.includes(name as Name));
  const attributes = present.map(([name, each]) => [name, resolve(name as Name, each as Attribute, known)] as const);
  return { ...Object.fromEntries(attributes), positions, count: known };
}

/** @internal */
export function describePoints(points: Points | undefined): Given<Structs["MotePointsDesc"]> {
  return describeVertices(points, points?.count, ["colors", "normals", "velocities"]);
}

/** @internal */
export function describeMesh(mesh: Mesh | undefined): Given<Structs["MoteMeshDesc"]> {
  const others: Name[] = ["colors", "normals", "jointIndices", "jointWeights"];
  const { count: vertexCount, ...attributes } = describeVertices(mesh, mesh?.vertexCount, others);
  const indices = mesh?.indices ? resolve("indices", mesh.indices) : undefined;
  return { ...attributes, vertexCount, indices, indexCount: indices && countOf("indices", indices, mesh?.indexCount) };
}

/** @internal */
export function describePose(given: Attribute, jointCount: number | undefined): Given<Structs["MotePoseDesc"]> {
  const matrices = resolve("matrices", given);
  return { matrices, jointCount: countOf("matrices", matrices, jointCount) };
}

/** @internal Whether an attribute, or any of those of points or a mesh, is in a GPU buffer. */
export function isOnGpu(input: Points | Mesh | Attribute): boolean {
  if (input instanceof GPUBuffer) return true;
  if (hasLength(input)) return false;
  return Object.values(input).some((each: unknown) => each instanceof Object && isOnGpu(each as Attribute));
}
