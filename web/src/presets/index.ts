// Ready-made effects for pages. Each is marked as pure, so that a bundler keeps only those that are imported.
export { bokeh } from "./bokeh.ts";
export { confetti, type ConfettiOptions } from "./confetti.ts";
export { cursorTrail } from "./cursor-trail.ts";
export { fireworks } from "./fireworks.ts";
export { hearts } from "./hearts.ts";
export { logo, type LogoContent } from "./logo.ts";
export { network } from "./network.ts";
export { snow, type SnowOptions } from "./snow.ts";
export { sparkles } from "./sparkles.ts";
export { starfield } from "./starfield.ts";
export { text, type TextContent } from "./text.ts";
export { waves } from "./waves.ts";

export type { Continuous, ContinuousOptions, ContinuousParams, Handle, Placement } from "./continuous.ts";
export type { OneShot, OneShotOptions, OneShotParams, PlacedEvent } from "./one-shot.ts";
export type { Picture, PictureOptions, PictureSource } from "./picture.ts";
