import { continuous } from "./continuous.ts";
import field from "./modules/field.wgsl";
import flake from "./modules/flake.wgsl";
import repel from "./modules/repel.wgsl";
import toml from "./snow.toml";

export interface SnowOptions {
  /** To the right, or to the left if it is negative: 0.3 by default. */
  wind: number;
}

/** Falling snow, which the pointer stirs. */
export const snow = /* @__PURE__ */ continuous<SnowOptions>({
  name: "snow",
  toml,
  files: { "field.wgsl": field, "flake.wgsl": flake, "repel.wgsl": repel },
  colors: ["#9fc4f0", "#bdd7f7", "#86b1e8"],
});
