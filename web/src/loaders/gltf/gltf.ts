// glTF and GLB, as a MoteModel: the default scene, with its base colours, skins and animations.
import type { Document, Node, Primitive } from "@gltf-transform/core";
import type { Bytes, Model, ImageDecoders, ReadSideFile } from "../file.ts";
import { readDocument } from "./document.ts";
import { baseColorOf, TextureList } from "./materials.ts";
import { Skeleton } from "./skeleton.ts";
import { gatherVertices, type Placed } from "./vertices.ts";

const [points, triangles, strip, fan] = [0, 4, 5, 6];

// Nodes can repeat a mesh without end, so a small file must be refused before its vertices are gathered.
const maxTriangles = 1_000_000;
const maxVertices = 8_000_000;

function shownNodes(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes = new Set(scene?.listChildren() ?? root.listNodes());
  for (const node of nodes) for (const child of node.listChildren()) nodes.add(child);
  return [...nodes];
}

function placedPrimitives(document: Document, modes: number[], skeleton: Skeleton): Placed[] {
  return shownNodes(document).flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
      const vertexCount = primitive.getAttribute("POSITION")?.getCount() ?? 0;
      if (vertexCount === 0 || !modes.includes(primitive.getMode())) return [];
      const skin =
        (primitive.getAttribute("JOINTS_0") && primitive.getAttribute("WEIGHTS_0") && node.getSkin()) ?? undefined;
      const isMirrored = !skin && skeleton.mirrors(node);
      return { node, primitive, vertexCount, skin, isMirrored, base: baseColorOf(primitive.getMaterial()) };
    }),
  );
}

function triangleCount({ primitive, vertexCount }: Placed): number {
  const corners = primitive.getIndices()?.getCount() ?? vertexCount;
  return primitive.getMode() === triangles ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
}

/** Which of a primitive's elements make a triangle. */
function cornersOf(mode: ReturnType<Primitive["getMode"]>, triangle: number): number[] {
  if (mode === strip) return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
  return mode === fan ? [triangle + 1, triangle + 2, 0] : [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
}

function gatherIndices(all: Placed[], total: number): Uint32Array {
  const indices = new Uint32Array(3 * total);
  let [at, first] = [0, 0];
  for (const placed of all) {
    const given = placed.primitive.getIndices()?.getArray() as ArrayLike<number> | undefined;
    const [mode, count] = [placed.primitive.getMode(), triangleCount(placed)];
    for (let triangle = 0; triangle < count; triangle++) {
      const corners = cornersOf(mode, triangle);
      for (const corner of placed.isMirrored ? corners.reverse() : corners) {
        const vertex = given?.[corner] ?? corner;
        if (vertex >= placed.vertexCount) throw new Error("a primitive's index is past its vertices");
        indices[at++] = first + vertex;
      }
    }
    first += placed.vertexCount;
  }
  return indices;
}

async function modelOf(
  document: Document,
  isPoints: boolean,
  readSideFile: ReadSideFile,
  decoders: ImageDecoders,
): Promise<Model> {
  const skeleton = new Skeleton();
  const all = placedPrimitives(document, [triangles, strip, fan, ...(isPoints ? [points] : [])], skeleton);
  if (all.length === 0) throw new Error(`its scene has no triangles${isPoints ? " or points" : ""}`);
  const total = isPoints ? 0 : all.reduce((sum, placed) => sum + triangleCount(placed), 0);
  if (total > maxTriangles) throw new Error(`it has ${total} triangles, and a mesh is limited to ${maxTriangles}`);
  if (all.reduce((sum, { vertexCount }) => sum + vertexCount, 0) > maxVertices)
    throw new Error(`in a browser, a glTF file is limited to ${maxVertices} vertices`);

  const list = new TextureList();
  const parts = all.map((placed) => ({
    indexCount: 3 * triangleCount(placed),
    texture: list.indexOf(placed.base),
    color: placed.base.factor,
  }));
  const textures = await list.decode(readSideFile, decoders);
  const vertices = gatherVertices(all, skeleton, isPoints ? ({ base }) => textures[list.indexOf(base)] : undefined);
  const posed = { ...vertices, nodes: skeleton.nodes, joints: skeleton.joints };
  if (isPoints) return posed;
  const animations = document
    .getRoot()
    .listAnimations()
    .map((animation) => skeleton.describe(animation));
  return { ...posed, indices: gatherIndices(all, total), parts, textures, animations };
}

export async function decodeGltf(
  file: Bytes,
  isPoints: boolean,
  readSideFile: ReadSideFile,
  decoders: ImageDecoders,
): Promise<Model> {
  // Some exporters do not escape a name's percent signs.
  const readUri = (uri: string) => readSideFile(uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent));
  try {
    return await modelOf(await readDocument(file, readUri), isPoints, readUri, decoders);
  } catch (cause) {
    // glTF Transform does not validate, so bad JSON, a dangling reference or a cut buffer ends in one of these.
    const isDamage = cause instanceof SyntaxError || cause instanceof TypeError || cause instanceof RangeError;
    throw isDamage ? new Error(`the glTF is damaged (${cause.message})`, { cause }) : cause;
  }
}
