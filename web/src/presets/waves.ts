import { continuous } from "./continuous.ts";
import swell from "./modules/swell.wgsl";
import toml from "./waves.toml";

/** A background: a rolling surface of dots. */
export const waves = /* @__PURE__ */ continuous({
  name: "waves",
  toml,
  files: { "swell.wgsl": swell },
  colors: ["#14c4d9", "#4a7dff", "#a05cff", "#ff5c9e"],
  behind: true,
});
