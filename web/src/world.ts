// What passes between a host's world and its instances. All is in world space.
import type { Structs } from "../generated/layouts.ts";
import type { Instance } from "./instance.ts";
import { checkLength, vectorOf } from "./numbers.ts";
import { MoteError } from "./problems.ts";
import type { Given } from "./wasm/structs.ts";

/** Where one burst happens. What is left out is as the instance is at the time of the call. */
export interface BurstOptions {
  position?: ArrayLike<number> | undefined;
  /** The emitter is turned so that its y axis points this way. So does `shape.normal`, unless a spawn shape sets it. */
  normal?: ArrayLike<number> | undefined;
  /** Added to each birth's. */
  velocity?: ArrayLike<number> | undefined;
}

/** A solid for the module `collide_world`. */
export interface Collider {
  type: "plane" | "sphere" | "box" | "capsule";
  /** For a plane, any point on it. */
  center?: ArrayLike<number>;
  /** A quaternion, as x, y, z, w. */
  rotation?: ArrayLike<number>;
  /** Of a plane, before its rotation: up by default. */
  normal?: ArrayLike<number>;
  /** A box's full extents: 1 by default. */
  size?: ArrayLike<number>;
  /** Of a sphere or a capsule: 0.5 by default. */
  radius?: number;
  /** Between the centres of a capsule's ends, along its y axis: 1 by default. */
  height?: number;
  /** One that moves must give its velocities, to sweep particles along and not pass through them. */
  velocity?: ArrayLike<number>;
  /** The axis, times radians a second. */
  angularVelocity?: ArrayLike<number>;
}

/** A collision or a death that an emitter's `report` asks for. */
export interface ParticleEvent {
  /** It may have been disposed of since. */
  instance: Instance;
  /** Its name. */
  emitter: string;
  /** Its `id`. */
  particle: number;
  type: "death" | "collision";
  position: Float32Array;
  /** Of the surface; up, for a death that no collider caused. */
  normal: Float32Array;
  /** Before the impact. */
  velocity: Float32Array;
  speed: number;
}

/** An axis-aligned bounding box (AABB). */
export interface Bounds {
  min: Float32Array;
  max: Float32Array;
}

export function describeBurst({ position, normal, velocity }: BurstOptions): Given<Structs["MoteBurstDesc"]> {
  return {
    hasPosition: position !== undefined,
    position: vectorOf(position, "position"),
    hasNormal: normal !== undefined,
    normal: vectorOf(normal, "normal"),
    velocity: vectorOf(velocity, "velocity"),
  };
}

export function describeCollider(collider: Collider, index: number): Given<Structs["MoteCollider"]> {
  const { type, rotation, size = [1, 1, 1], radius = 0.5, height = 1 } = collider;
  const name = `colliders[${index}]`;
  if (!["plane", "sphere", "box", "capsule"].includes(type))
    throw new MoteError(`${name}.type must be "plane", "sphere", "box" or "capsule"`);
  if (rotation) checkLength(rotation, 4, `${name}.rotation`);
  checkLength(size, 3, `${name}.size`);
  const vector = (field: "center" | "normal" | "velocity" | "angularVelocity") =>
    vectorOf(collider[field], `${name}.${field}`);
  return {
    type,
    rotation,
    size,
    radius,
    height,
    center: vector("center"),
    normal: vector("normal"),
    velocity: vector("velocity"),
    angularVelocity: vector("angularVelocity"),
  };
}
