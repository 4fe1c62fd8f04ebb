/** @internal */
export { check } from "./check.ts";
export type { Effect, EffectInfo, ParamInfo } from "./effect.ts";
export { MoteEffect } from "./element.ts";
export { Engine, type EngineLoadOptions, type EngineOptions, type Inputs } from "./engine.ts";
export type { Attribute, AttributeLayout, AttributeType, Mesh, Points } from "./inputs.ts";
export type { Counts, Instance, ParamValue, ParamValues, Particles, Place, SpawnOptions } from "./instance.ts";
export { Player, type LoadOptions, type PlayerOptions, type Stats } from "./player.ts";
export { MoteError, type Problem } from "./problems.ts";
export type { Camera, Fog, Lens, Light, RangeFog, Scene } from "./scene.ts";
export type { Source, TextSource } from "./source.ts";
export type { Quality } from "./playback.ts";
export type { View, ViewFormats, ViewOptions } from "./view.ts";
export type { Bounds, BurstOptions, Collider, ParticleEvent } from "./world.ts";
