import { continuous } from "./continuous.ts";
import toml from "./cursor-trail.toml";
import glint from "./modules/glint.wgsl";

/** A streak and stars that follow the pointer. */
export const cursorTrail = /* @__PURE__ */ continuous({
  name: "cursor-trail",
  toml,
  files: { "glint.wgsl": glint },
  colors: ["#ffb514", "#ff4f9a", "#9061ff", "#22b0ff"],
});
