// Loads an effect's text and its assets.
import type { Structs } from "../generated/layouts.ts";
import { loadFile, type Fetch, type File, type ImageDecoders, type Wanted } from "./loaders/file.ts";
import { MoteError } from "./problems.ts";
import { problemWith, viewOf } from "./textures.ts";
import type { Given } from "./wasm/structs.ts";

/** An effect's text, and where to find its assets. */
export interface TextSource<Params = unknown> {
  text: string;
  /** The file name in error messages. */
  name?: string;
  /** Assets, by the paths that the effect uses: their contents, or their URLs. If this is given, nothing else is fetched. */
  files?: Record<string, string | Blob | URL>;
  /** The base URL of asset paths; by default the page's. */
  base?: string | URL;
  /** For hot reloading: whatever has loaded this reloads each version that `listener` is given. Returns how to stop. */
  subscribe?(listener: (next: TextSource) => void): () => void;
  /** Never read. It tells the type checker which params the effect has. */
  paramTypes?: Params;
}

/** A URL, or text. An effect can load assets only from its own origin. */
export type Source<Params = unknown> = string | URL | TextSource<Params>;

const maxTextBytes = 2 ** 20;

const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** @internal From before `loading` ends, so that no version is missed, unless that fails. Returns how to stop. */
export function watch(source: Source, loading: Promise<unknown>, reload: (next: TextSource) => Promise<void>) {
  const report = (error: unknown) => console.error(reasonOf(error));
  const unwatch = (source as Partial<TextSource> | undefined)?.subscribe?.((next) => void reload(next).catch(report));
  loading.catch(() => unwatch?.());
  return unwatch;
}

async function download(url: URL, limit: number): Promise<{ blob: Blob; url: string }> {
  // "same-origin" also rejects cross-origin redirects. A sandboxed frame's origin differs from its location's.
  const response = await fetch(url, { mode: url.origin === self.origin ? "same-origin" : "cors" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Development servers answer unknown paths with their index page.
  if (response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error("the server answered with a web page");
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > limit) stream.terminate();
      else stream.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body?.pipeThrough(limited)).blob();
  if (size > limit) throw new Error(`it is past the limit of ${limit / 2 ** 20} MiB`);
  return { blob, url: response.url || url.href };
}

/** The effect's name for it may say nothing of where it is. */
async function downloadFile(url: URL, limit: number): Promise<Blob> {
  try {
    return (await download(url, limit)).blob;
  } catch (cause) {
    throw new Error(`${reasonOf(cause)}, for ${url.href.slice(0, 200)}`, { cause });
  }
}

function fetchFrom({ files, base = "" }: Pick<TextSource, "files" | "base">): Fetch {
  return async (path, limit) => {
    if (files) {
      const file = Object.hasOwn(files, path) ? files[path] : undefined;
      if (file === undefined) throw new Error("there is no such file");
      if (file instanceof URL) return downloadFile(file, limit);
      return typeof file === "string" ? new Blob([file]) : file;
    }
    const baseUrl = new URL(base, document.baseURI);
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), baseUrl);
    if (url.origin !== baseUrl.origin) throw new Error("an effect can name only files of its own origin");
    return (await download(url, limit)).blob;
  };
}

/** An effect's text and assets. It caches them, so that the effect can be reloaded on another device. */
export class Bundle {
  readonly #text: File;
  readonly #files = new Map<string, File>();
  readonly #fetch: Fetch;
  readonly #decoders: ImageDecoders | undefined;

  constructor(text: File, fetch: Fetch, decoders?: ImageDecoders) {
    this.#text = text;
    this.#fetch = fetch;
    this.#decoders = decoders;
  }

  static async open(source: Source): Promise<Bundle> {
    // The library would prefix asset paths with the name's directory.
    const baseName = (name: string) => name.slice(name.lastIndexOf("/") + 1) || "effect";
    if (typeof source !== "string" && !(source instanceof URL)) {
      if (typeof (source as Partial<TextSource> | undefined)?.text !== "string")
        throw new MoteError("an effect is a URL, or { text } with a string");
      const text = { path: baseName(source.name ?? ""), bytes: new TextEncoder().encode(source.text) };
      return new Bundle(text, fetchFrom(source));
    }
    if (String(source).includes("[[emitter]]"))
      throw new MoteError("a string is a URL; give an effect's text as { text }");
    try {
      const address = new URL(source, document.baseURI);
      const { blob, url } = await download(address, maxTextBytes);
      const path = address.protocol.startsWith("http") ? baseName(address.pathname) : "effect";
      return new Bundle({ path, bytes: new Uint8Array(await blob.arrayBuffer()) }, fetchFrom({ base: url }));
    } catch (error) {
      throw new MoteError(`cannot be fetched: ${reasonOf(error)}`, String(source));
    }
  }

  describe(staged: boolean, textures: Record<string, GPUTexture> = {}): Given<Structs["MoteSource"]> {
    const own = Object.entries(textures).map(([path, texture]): File => {
      const error = texture instanceof GPUTexture ? problemWith(texture) : "it is not a GPUTexture";
      return error ? { path, error } : { path, width: texture.width, height: texture.height, texture: viewOf(texture) };
    });
    return { text: this.#text, files: [...own, ...this.#files.values()], staged };
  }

  async addAll(wanted: Wanted[]): Promise<void> {
    // The library finds a model by its path alone, and a mesh serves as points too.
    const meshes = new Set(wanted.filter(({ isMesh }) => isMesh).map(({ path }) => path));
    const distinct = wanted.filter(({ path, isMesh, isPoints }) => isMesh || !isPoints || !meshes.has(path));
    await Promise.all(distinct.map((file) => this.add(file)));
  }

  /** A failed load is stored with its reason, which the library reports at the line that names the file. */
  async add(wanted: Wanted): Promise<void> {
    const { path, text } = wanted;
    const file = await loadFile(wanted, this.#fetch, this.#decoders).catch((error: unknown) => ({
      error: reasonOf(error),
    }));
    this.#files.set(JSON.stringify([path, text]), { ...file, path, text });
  }
}
