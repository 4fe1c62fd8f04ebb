// The esbuild options that the package and the playground share.
import type { BuildOptions } from "esbuild";

export const bundling = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
} satisfies BuildOptions;
