import toml from "./bokeh.toml";
import { continuous } from "./continuous.ts";
import field from "./modules/field.wgsl";
import lens from "./modules/lens.wgsl";
import repel from "./modules/repel.wgsl";

/** A background: drifting lights that are out of focus. */
export const bokeh = /* @__PURE__ */ continuous({
  name: "bokeh",
  toml,
  files: { "field.wgsl": field, "lens.wgsl": lens, "repel.wgsl": repel },
  colors: ["#ffae34", "#ff5c93", "#9466ff", "#2fb4ff"],
  behind: true,
});
