import { continuous } from "./continuous.ts";
import graph from "./modules/graph.wgsl";
import toml from "./network.toml";

/** A background: drifting nodes, joined by lines. */
export const network = /* @__PURE__ */ continuous({
  name: "network",
  toml,
  files: { "graph.wgsl": graph },
  colors: ["#14b8d9", "#5580ff", "#b062ff"],
  behind: true,
});
