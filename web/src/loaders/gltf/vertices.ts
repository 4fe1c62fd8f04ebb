// Gathers the vertices of a glTF file's primitives into a MoteModel's arrays.
import type { Node, Primitive, PrimitiveTarget, Skin } from "@gltf-transform/core";
import type { Pixels } from "../png.ts";
import { floatsOf } from "./accessors.ts";
import type { BaseColor } from "./materials.ts";
import type { Skeleton } from "./skeleton.ts";

/** A primitive, where one node shows it. */
export interface Placed {
  node: Node;
  primitive: Primitive;
  vertexCount: number;
  /** Without one, it follows its node rigidly. */
  skin: Skin | undefined;
  /** See `Skeleton.rigidJoint`. */
  isMirrored: boolean;
  base: BaseColor;
}

const toLinear = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
const toSrgb = (linear: number) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);

function attributeOf(
  { primitive, vertexCount }: Placed,
  name: string,
  widths: number[],
  owner: Primitive | PrimitiveTarget = primitive,
): Float32Array | undefined {
  const accessor = owner.getAttribute(name);
  if (!accessor) return undefined;
  const floats = floatsOf(accessor);
  if (!widths.some((width) => floats.length === width * vertexCount))
    throw new Error(`a primitive's ${name} has the wrong type or count`);
  return floats;
}

/** Positions or normals, with the morph targets at their default weights. */
function vectorsOf(placed: Placed, name: string): Float32Array | undefined {
  const { node, primitive, isMirrored } = placed;
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  let vectors = attributeOf(placed, name, [3]);
  for (const [index, target] of primitive.listTargets().entries()) {
    const weight = weights[index];
    const offsets = weight ? attributeOf(placed, name, [3], target) : undefined;
    if (weight && offsets) vectors = vectors?.map((value, at) => value + weight * (offsets[at] ?? 0));
  }
  return isMirrored ? vectors?.map((value, at) => (at % 3 === 0 ? -value : value)) : vectors;
}

/** Gives one channel of a linear factor for a vertex's colour. */
type Tint = (vertex: number, channel: number) => number;

function materialTint(placed: Placed, texture: Pixels | undefined): Tint {
  const { factor } = placed.base;
  const uvs = uvsOf(placed);
  if (!texture || !uvs) return (_, channel) => factor[channel] ?? 1;
  const wrap = (coordinate = 0, side: number) =>
    Math.min(Math.floor((coordinate - Math.floor(coordinate)) * side), side - 1);
  return (vertex, channel) => {
    const texel = wrap(uvs[2 * vertex + 1], texture.height) * texture.width + wrap(uvs[2 * vertex], texture.width);
    const stored = (texture.bytes[4 * texel + channel] ?? 255) / 255;
    return (factor[channel] ?? 1) * (channel < 3 ? toLinear(stored) : stored);
  };
}

function colorsOf(placed: Placed, tint: Tint = () => 1): Uint8ClampedArray {
  const given = attributeOf(placed, "COLOR_0", [3, 4]);
  const width = (given?.length ?? 0) / placed.vertexCount;
  const used = placed.base.isOpaque ? Math.min(width, 3) : width;
  return new Uint8ClampedArray(4 * placed.vertexCount).map((_, at) => {
    const [vertex, channel] = [at >> 2, at % 4];
    const linear = (channel < used ? (given?.[vertex * width + channel] ?? 1) : 1) * tint(vertex, channel);
    return 255 * (channel < 3 ? toSrgb(linear) : linear);
  });
}

function uvsOf(placed: Placed): Float32Array | undefined {
  const { uvSet, uvTransform } = placed.base;
  const uvs = attributeOf(placed, `TEXCOORD_${uvSet}`, [2]);
  if (!uvs || !uvTransform) return uvs;
  const [[offsetU, offsetV], [scaleU, scaleV]] = [uvTransform.getOffset(), uvTransform.getScale()];
  const [cos, sin] = [Math.cos(uvTransform.getRotation()), Math.sin(uvTransform.getRotation())];
  return uvs.map((_, at) => {
    const [u, v] = [scaleU * (uvs[at & ~1] ?? 0), scaleV * (uvs[at | 1] ?? 0)];
    return at % 2 === 0 ? offsetU + cos * u + sin * v : offsetV - sin * u + cos * v;
  });
}

function skinningOf(placed: Placed, skeleton: Skeleton): [indices: Uint16Array, weights: Float32Array] {
  const { skin } = placed;
  const [joints, weights] = [attributeOf(placed, "JOINTS_0", [4]), attributeOf(placed, "WEIGHTS_0", [4])];
  const indices = new Uint16Array(4 * placed.vertexCount);
  if (!skin || !joints || !weights) {
    const rigid = new Float32Array(indices.length).map((_, at) => Number(at % 4 === 0));
    return [indices.fill(skeleton.rigidJoint(placed.node)), rigid];
  }
  const first = skeleton.firstJoint(skin);
  // Exporters leave any index beside a weight of 0.
  const followed = joints.map((joint, at) => (weights[at] ? joint : 0));
  const { length } = skin.listJoints();
  if (followed.some((joint) => joint >= length)) throw new Error("a vertex follows a joint that its skin lacks");
  return [indices.map((_, at) => first + (followed[at] ?? 0)), weights];
}

/** `textureOf` is for a point cloud. That has no parts, so each point takes the colour of the surface where it is. */
export function gatherVertices(all: Placed[], skeleton: Skeleton, textureOf?: (placed: Placed) => Pixels | undefined) {
  const total = all.reduce((sum, { vertexCount }) => sum + vertexCount, 0);
  const countIf = (has: (placed: Placed) => unknown) => (all.some(has) ? total : 0);
  const isColored = ({ primitive, base }: Placed) =>
    primitive.getAttribute("COLOR_0") ?? (textureOf && (base.texture ?? base.factor.some((level) => level !== 1)));
  const vertices = {
    positions: new Float32Array(3 * total),
    normals: new Float32Array(3 * countIf(({ primitive }) => primitive.getAttribute("NORMAL"))),
    colors: new Uint8Array(4 * countIf(isColored)),
    uvs: new Float32Array(2 * countIf(({ primitive, base }) => primitive.getAttribute(`TEXCOORD_${base.uvSet}`))),
    jointIndices: new Uint16Array(4 * total),
    jointWeights: new Float32Array(4 * total),
  };
  let first = 0;
  for (const placed of all) {
    const [jointIndices, jointWeights] = skinningOf(placed, skeleton);
    vertices.positions.set(vectorsOf(placed, "POSITION") ?? [], 3 * first);
    if (vertices.normals.length > 0) vertices.normals.set(vectorsOf(placed, "NORMAL") ?? [], 3 * first);
    if (vertices.colors.length > 0)
      vertices.colors.set(colorsOf(placed, textureOf && materialTint(placed, textureOf(placed))), 4 * first);
    if (vertices.uvs.length > 0) vertices.uvs.set(uvsOf(placed) ?? [], 2 * first);
    vertices.jointIndices.set(jointIndices, 4 * first);
    vertices.jointWeights.set(jointWeights, 4 * first);
    first += placed.vertexCount;
  }
  return vertices;
}
