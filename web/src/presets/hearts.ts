import toml from "./hearts.toml";
import heart from "./modules/heart.wgsl";
import { oneShot } from "./one-shot.ts";

/** Hearts that pop out and float up. */
export const hearts = /* @__PURE__ */ oneShot({
  name: "hearts",
  toml,
  files: { "heart.wgsl": heart },
  colors: ["#ff2d5f", "#ff5c8a", "#ff8fb3", "#e91e8c"],
  height: 0.65,
});
