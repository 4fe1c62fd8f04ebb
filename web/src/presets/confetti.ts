import toml from "./confetti.toml";
import paper from "./modules/paper.wgsl";
import { oneShot } from "./one-shot.ts";

export interface ConfettiOptions {
  /** The direction of the throw, in degrees anticlockwise from the right: 90 by default. */
  angle: number;
  /** The width of the fan, in degrees: 90 by default. */
  spread: number;
  /** Multiplies how fast it falls. */
  gravity: number;
}

/** Throws paper confetti and streamers, which tumble and flutter down. */
export const confetti = /* @__PURE__ */ oneShot<ConfettiOptions>({
  name: "confetti",
  toml,
  files: { "paper.wgsl": paper },
  colors: ["#ff3d71", "#ffb800", "#14cc8f", "#22a7ff", "#8f5cff", "#ff7a2f", "#ff7ad1"],
  height: 0.65,
});
