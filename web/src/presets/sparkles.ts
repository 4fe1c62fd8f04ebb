import glint from "./modules/glint.wgsl";
import { oneShot } from "./one-shot.ts";
import toml from "./sparkles.toml";

/** A small burst of twinkling stars, for a button or a badge. */
export const sparkles = /* @__PURE__ */ oneShot({
  name: "sparkles",
  toml,
  files: { "glint.wgsl": glint },
  colors: ["#ffb514", "#ffc933", "#ff9a1f", "#ff6fb5", "#9d7bff"],
  height: 0.5,
});
