import toml from "./fireworks.toml";
import shell from "./modules/shell.wgsl";
import { oneShot } from "./one-shot.ts";

/** Launches `count` rockets. The first bursts at x and y, and the others around it. */
export const fireworks = /* @__PURE__ */ oneShot({
  name: "fireworks",
  toml,
  files: { "shell.wgsl": shell },
  colors: ["#ff3d6e", "#ffab1a", "#1fb6ff", "#a05cff", "#12cf94", "#ff6a2b"],
  height: 0.38,
  // STARS times PARTS, in shell.wgsl.
  birthsEach: 4096,
});
