export type { Effect, EffectInfo, ParamInfo } from "./effect.ts";
export { MoteEffect } from "./element.ts";
export { Engine, type EngineOptions, type Inputs, type View, type ViewOptions } from "./engine.ts";
export type { Counts, Instance, ParamValue, Particles, Place, SpawnOptions } from "./instance.ts";
export { Player, type LoadOptions, type PlayerOptions, type Stats } from "./player.ts";
export { MoteError, type Problem } from "./problems.ts";
export type { Source, TextSource } from "./source.ts";
export type { Quality } from "./playback.ts";
