// A three.js camera, viewport and scissor rectangle, as views take them.
import * as THREE from "three/webgpu";
import type { ViewOptions } from "../index.ts";
import type { Attachments } from "./internals.ts";

export type CameraView = Required<Pick<ViewOptions, "view" | "projection" | "viewport">>;

const boxOf = ({ x, y, z, w }: THREE.Vector4) =>
  new THREE.Box2(new THREE.Vector2(x, y), new THREE.Vector2(x + z, y + w));

/** A view has no scissor rectangle, and must lie within its target. So its projection is cropped to what shows. */
function cropped(camera: THREE.Camera, viewport: THREE.Vector4, { resolved, scissor }: Attachments): CameraView[] {
  const shown = boxOf(viewport).intersect(
    boxOf(scissor ?? new THREE.Vector4(0, 0, resolved.texture.width, resolved.texture.height)),
  );
  const size = shown.getSize(new THREE.Vector2());
  if (size.x === 0 || size.y === 0) return [];
  const offset = boxOf(viewport).getCenter(new THREE.Vector2()).sub(shown.getCenter(new THREE.Vector2()));
  const projection = new THREE.Matrix4()
    .makeScale(viewport.z / size.x, viewport.w / size.y, 1)
    .setPosition((2 * offset.x) / size.x, (-2 * offset.y) / size.y, 0)
    .multiply(camera.projectionMatrix);
  return [
    {
      view: camera.matrixWorldInverse.elements,
      projection: projection.elements,
      viewport: [shown.min.x, shown.min.y, size.x, size.y],
    },
  ];
}

/** One, unless nothing shows, or it is an ArrayCamera. */
export function viewsOf(camera: THREE.Camera, attachments: Attachments, pixelRatio: number): CameraView[] {
  if (!(camera instanceof THREE.ArrayCamera)) return cropped(camera, attachments.viewport, attachments);
  return camera.cameras.flatMap((each) =>
    cropped(each, each.viewport?.clone().multiplyScalar(pixelRatio).floor() ?? attachments.viewport, attachments),
  );
}
