import { continuous } from "./continuous.ts";
import toml from "./starfield.toml";

/** A background: flight through stars. */
export const starfield = /* @__PURE__ */ continuous({
  name: "starfield",
  toml,
  colors: ["#7fa6ff", "#a48cff", "#5cc4f5", "#9db4e8", "#f5a970"],
  behind: true,
});
