// How esbuild bundles the package and the playground.
import path from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";

export const bundling = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  // glTF Transform's NodeIO imports these. It is not used, and so they are not in the output.
  external: ["node:fs", "node:path"],
  loader: { ".woff2": "binary" },
} satisfies BuildOptions;

/**
 * Makes each `import()` a self-contained chunk in `outdir`. esbuild's own splitting would move what chunks share with
 * the entry point into further files, which every page would then load. A chunk's name has its hash, so that no cache
 * pairs it with another version.
 */
export function chunksIn(outdir: string): Plugin {
  const names = new Map<string, Promise<string>>();

  async function buildChunk(file: string): Promise<string> {
    const options = { entryPoints: [file], entryNames: "mote-[name]-[hash]", outdir, plugins: [plugin] };
    const { metafile } = await build({ ...bundling, ...options, metafile: true });
    return path.basename(Object.keys(metafile.outputs).join());
  }

  const plugin: Plugin = {
    name: "chunks",
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, async ({ kind, resolveDir, path: relative }) => {
        if (kind !== "dynamic-import") return undefined;
        const file = path.resolve(resolveDir, relative);
        const name = names.get(file) ?? buildChunk(file);
        names.set(file, name);
        return { path: `./${await name}`, external: true };
      });
    },
  };
  return plugin;
}
