// A Vite plugin, with which `import fire from "./fire.toml"` gives a checked effect and its assets.
import path from "node:path";
import { createFilter, type FilterPattern, type Plugin, type ViteDevServer } from "vite";
import { check } from "../index.ts";
import { Assets } from "./assets.ts";
import { viteError } from "./errors.ts";
import { generateModule } from "./module.ts";

export interface MotePluginOptions {
  /** Which `.toml` files are effects: by default all. Globs are relative to Vite's root. */
  include?: FilterPattern;
  exclude?: FilterPattern;
  /** Names that effects give as a `texture`, and that are no files, since you pass them to `Engine.load` in `textures`. */
  textures?: string[];
}

export default function mote({ include, exclude, textures = [] }: MotePluginOptions = {}): Plugin {
  let isIncluded: (id: string) => boolean;
  let server: ViteDevServer | undefined;
  /** Each effect's files. Vite's own graph lacks those that are missing, and all those of an effect that has failed. */
  const dependencies = new Map<string, Set<string>>();

  return {
    name: "mote",
    enforce: "pre",

    configResolved({ root }) {
      isIncluded = createFilter(include, exclude, { resolve: root });
    },

    configureServer(started) {
      server = started;
    },

    async transform(text, id) {
      // An import with a query, such as ?raw or ?url, is Vite's.
      if (!/^[^?]*\.toml$/.test(id) || !isIncluded(id)) return undefined;
      const name = path.basename(id);
      const assets = new Assets(path.dirname(id));
      const problems = await check(name, text, (file, limit) => assets.read(file, limit), textures);

      const isBuild = this.environment.mode !== "dev";
      dependencies.set(id, assets.requested);
      for (const file of assets.requested) {
        if (isBuild) this.addWatchFile(file);
        else server?.watcher.add(file);
      }

      const [problem, ...others] = problems;
      if (problem) this.error(viteError(problem, others, id, isBuild));
      const code = generateModule(name, text, assets.found, !isBuild);
      return { code, map: { mappings: "" }, moduleType: "js" };
    },

    hotUpdate({ file, modules }) {
      const effects = [...dependencies]
        .filter(([id, files]) => id === file || files.has(file))
        .flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
      // Vite stops an update at a module that has never been transformed, and the page would not recover.
      for (const effect of effects) effect.isSelfAccepting ??= false;
      return effects.length > 0 ? [...new Set([...effects, ...modules])] : undefined;
    },
  };
}
