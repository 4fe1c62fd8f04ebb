// Sorts particles among three.js's transparent objects, by splitting them into ranges of depth.
import * as THREE from "three/webgpu";
import type { RenderItem } from "./internals.ts";
import type { LoadedParticles } from "./particles.ts";

export type DepthRange = [near: number, far: number];

/** Some of three.js's objects, and then the particles in a range. */
export interface DepthSlice {
  before: RenderItem[];
  depthRange: DepthRange;
}

// Each costs a view.
const maxSplits = 3;

/** The runs of a sorted list within which only depth decides. */
export function byRenderOrder(items: RenderItem[]): RenderItem[][] {
  const runs: RenderItem[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run?.[0]?.groupOrder === item.groupOrder && run[0].renderOrder === item.renderOrder) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Their bounds come a few frames late, and until then it is unlimited. */
function depthRangeOf(particles: LoadedParticles[], camera: THREE.Camera): DepthRange {
  const all = new THREE.Box3();
  for (const { min, max } of particles.flatMap(({ instance }) => instance.bounds ?? []))
    all.union(new THREE.Box3().setFromArray([...min, ...max]).applyMatrix4(camera.matrixWorldInverse));
  return all.isEmpty() ? [-Infinity, Infinity] : [-all.max.z, -all.min.z];
}

/** As three.js sorts it: by the centre of its bounding sphere. */
function located(item: RenderItem, camera: THREE.Camera) {
  const { center, radius } = (item.geometry.boundingSphere?.clone() ?? new THREE.Sphere(undefined, 0))
    .applyMatrix4(item.object.matrixWorld)
    .applyMatrix4(camera.matrixWorldInverse);
  return { item, depth: -center.z, size: radius / Math.abs(center.z) };
}

/**
 * From back to front. Of the objects among the particles, the largest on screen split them, and each of the others is
 * drawn at the nearest split.
 */
export function slice(
  items: RenderItem[],
  particles: LoadedParticles[],
  camera: THREE.Camera,
): { slices: DepthSlice[]; after: RenderItem[] } {
  if (particles.length === 0) return { slices: [], after: items };
  // Bounds cost the GPU a little, so they are asked for only if there is something to sort against.
  const [near, far] = depthRangeOf(items.length > 0 ? particles : [], camera);
  const objects = items.map((item) => located(item, camera));
  const among = objects.filter(({ depth }) => depth > near && depth < far).sort((a, b) => b.size - a.size);
  const splits = [...new Set(among.map(({ depth }) => depth))].slice(0, maxSplits).sort((a, b) => b - a);

  const edges = [Infinity, ...splits, -Infinity];
  const groups = edges.map((): RenderItem[] => []);
  for (const { item, depth } of objects) {
    const distances = [
      Math.max(far - depth, 0),
      ...splits.map((each) => Math.abs(each - depth)),
      Math.max(depth - near, 0),
    ];
    groups[Math.max(distances.indexOf(Math.min(...distances)), 0)]?.push(item);
  }
  const after = groups.pop() ?? [];
  const slices = groups.map((before, i): DepthSlice => ({ before, depthRange: [edges[i + 1] ?? 0, edges[i] ?? 0] }));
  return { slices, after };
}
