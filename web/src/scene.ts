// Lights, fog and the lens, and an effect's own `[view]`.
import type { Structs } from "../generated/layouts.ts";
import { vectorOf } from "./numbers.ts";
import { MoteError } from "./problems.ts";
import type { Given } from "./wasm/structs.ts";

/** A point or spot light. A white surface that faces it from distance d shows `color` / d². */
export interface Light {
  type?: "point" | "spot" | undefined;
  position: ArrayLike<number>;
  /** Linear; white by default. */
  color?: ArrayLike<number> | undefined;
  /** The distance at which it has faded to nothing. By default there is no limit. */
  range?: number | undefined;
  /** Spot: the direction in which it shines; down by default. */
  direction?: ArrayLike<number> | undefined;
  /** Spot: degrees from its axis to the edge of its cone, up to 180; 30 by default. */
  angle?: number | undefined;
  /** Spot: the fraction of that angle over which it fades out; 0.25 by default. */
  penumbra?: number | undefined;
}

/** Part of the light gets through, and `color` takes the place of the rest. Depth is along the camera's axis. */
export interface Fog {
  /** Linear; grey by default. */
  color?: ArrayLike<number> | undefined;
  /** exp(-density × distance) gets through; */
  density: number;
  /** or with this, exp(-(density × depth)²). */
  squared?: boolean | undefined;
}

/** 1 - smoothstep(start, end, depth) of the light gets through. */
export interface RangeFog extends Pick<Fog, "color"> {
  start: number;
  end: number;
}

/** Depth of field and motion blur. */
export interface Lens {
  /** The distance along the camera's axis that is sharp; 1 by default. */
  focus?: number | undefined;
  /** The lens's diameter, in world units. */
  aperture?: number | undefined;
  /** Seconds of each particle's motion over which it is blurred. */
  shutter?: number | undefined;
}

export interface Camera extends Lens {
  type: "perspective" | "orthographic" | "pixels";
  eye: ArrayLike<number>;
  target: ArrayLike<number>;
  /** Perspective: vertical, in degrees. */
  fov: number;
  /** Orthographic: world units from bottom to top. */
  height: number;
}

/** An effect's `[view]` at one time. `lights`, `fog` and, as a lens, `camera` can be given to `Engine.prepare`. */
export interface Scene {
  camera: Camera;
  lights: Light[];
  fog: Fog;
  background: ArrayLike<number>;
  exposure: number;
  bloom: number;
  bloomRadius: number;
  bloomThreshold: number;
}

export function describeLight(light: Light, index: number): Given<Structs["MoteLight"]> {
  const { type, position, color = [1, 1, 1], range = Infinity, direction, angle = 30, penumbra = 0.25 } = light;
  const name = `lights[${index}]`;
  if (![undefined, "point", "spot"].includes(type)) throw new MoteError(`${name}.type must be "point" or "spot"`);
  // To the library, a range of 0 means the default.
  if (range === 0) throw new MoteError(`${name}.range must be above 0`);
  return {
    type,
    position: vectorOf(position, `${name}.position`),
    color: vectorOf(color, `${name}.color`),
    range,
    direction: vectorOf(direction, `${name}.direction`),
    angle,
    penumbra,
  };
}

export function describeFog(fog: Fog | RangeFog): Given<Structs["MoteFog"]> {
  const color = vectorOf(fog.color ?? [0.5, 0.5, 0.5], "fog.color");
  if ("density" in fog)
    return { color, density: fog.density, type: fog.squared ? "exponentialsquared" : "exponential" };
  return { color, type: "smoothstep", start: fog.start, end: fog.end };
}

export function cameraOf(camera: Structs["MoteCamera"]): Camera {
  const { type, eye, target, fov, height, focus, aperture, shutter } = camera;
  const distance = Math.hypot(...Array.from(eye, (number, axis) => number - (target[axis] ?? 0)));
  return { type, eye, target, fov, height, focus: focus > 0 ? focus : distance, aperture, shutter };
}

export function sceneOf(scene: Structs["MoteScene"]): Scene {
  const { camera, lights, background, exposure, bloom, bloomRadius, bloomThreshold } = scene;
  const fog = { color: scene.fog.color, density: scene.fog.density };
  return { camera: cameraOf(camera), lights, fog, background, exposure, bloom, bloomRadius, bloomThreshold };
}
