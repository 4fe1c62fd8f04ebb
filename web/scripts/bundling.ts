// The esbuild options that the package and the playground share.
import type { BuildOptions } from "esbuild";

export const bundling = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  // The xz decoder asks for Node's streams, which it uses only where there are no global ones.
  alias: { "stream/web": "data:text/javascript," },
} satisfies BuildOptions;
