// Bundles the entry points beside mote.js. They import it, so that a page has one copy.
import fs from "node:fs";
import { build, type Plugin } from "esbuild";

const importsCore: Plugin = {
  name: "core",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/index\.ts$/ }, () => ({ path: "../mote.js", external: true }));
  },
};

export async function buildIntegrations(): Promise<void> {
  for (const name of ["three", "react", "vite", "presets"]) {
    await build({
      bundle: true,
      format: "esm",
      target: "es2022",
      packages: "external",
      loader: { ".toml": "text", ".wgsl": "text" },
      entryPoints: [`src/${name}/index.ts`],
      outdir: `dist/${name}`,
      plugins: [importsCore],
    });
  }
  fs.copyFileSync("src/vite/client.d.ts", "dist/vite/client.d.ts");
}
