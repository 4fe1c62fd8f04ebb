// Finds an effect's problems with neither WebGPU nor a browser, as a bundler's plugin must.
import type { Fetch, ImageDecoders } from "./loaders/file.ts";
import type { Problem } from "./problems.ts";
import { Bundle } from "./source.ts";
import { reader } from "./wasm/reader.ts";

/** Opaque, so that particles can be born on it, and with room for the most frames that a flipbook can have. */
function placeholderImage(side = 256) {
  return { width: side, height: side, bytes: new Uint8Array(4 * side * side).fill(255) };
}

/** It reads every file that a browser would, but of the images it can decode only PNG. */
const headless: ImageDecoders = {
  async images() {
    const { isPng, decodeImage } = await import("./loaders/image.ts");
    return {
      decodeImage: async (file) => (isPng(file) ? decodeImage(file) : placeholderImage()),
      decodeTextures: (files) => Promise.all(files.map((read) => read().then(() => placeholderImage(1)))),
    };
  },
  text: () => Promise.resolve({ renderText: () => Promise.resolve({ ...placeholderImage(1), pixelsPerEm: 1 }) }),
};

/**
 * What loading would find, except in WGSL, fonts and the images that only a browser decodes. `fetch` is asked for each
 * file that the effect uses, but for the `hostTextures`.
 */
export async function check(name: string, text: string, fetch: Fetch, hostTextures: string[]): Promise<Problem[]> {
  const { c, memory, engine } = await reader();
  const bundle = new Bundle({ path: name, bytes: new TextEncoder().encode(text) }, fetch, headless);
  const placeholders = hostTextures.map((path) => ({ path, ...placeholderImage() }));
  for (;;) {
    // A staged effect has its scenery, which can name more files.
    const { files = [], ...source } = bundle.describe(true);
    const given = { ...source, files: [...placeholders, ...files] };
    if (memory.scope(() => c.mote_check(engine, memory.write("MoteSource", given)))) return [];
    const { problems, wanted } = memory.read("MoteOutcome", c.mote_outcome(engine));
    if (wanted.length === 0) return problems;
    await bundle.addAll(wanted);
  }
}
