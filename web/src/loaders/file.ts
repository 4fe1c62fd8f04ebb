// Decodes a file that the library wants. Each decoder is a chunk, which is fetched when it is first needed.
import type { Structs } from "../../generated/layouts.ts";
import type { Given } from "../wasm/structs.ts";

export type File = Given<Structs["MoteFile"]>;
export type Model = Given<Structs["MoteModel"]>;
export type Bytes = Uint8Array<ArrayBuffer>;
export type Wanted = Omit<Structs["MoteWantedFile"], "text"> & { text?: string };

/** The only way to a file: it keeps to the effect's origin, or to its `files`. */
export type Fetch = (path: string, limit: number) => Promise<Blob>;

/** Takes a name as the model has it. */
export type ReadSideFile = (name: string) => Promise<Bytes>;

/** The decoders that need a browser. Each is fetched while its file is. */
export interface ImageDecoders {
  images(): Promise<Pick<typeof import("./image.ts"), "decodeImage" | "decodeTextures">>;
  text(): Promise<Pick<typeof import("./text.ts"), "renderText">>;
}

const browser: ImageDecoders = { images: () => import("./image.ts"), text: () => import("./text.ts") };

const maxAssetBytes = 64 * 2 ** 20;
const maxImageBytes = 160 * 2 ** 20;
// A module has 2 GiB of memory. The importer's holds a file and its model; the library's, a model in up to four forms.
const maxModelFileBytes = 2 ** 30;
const maxModelBytes = 2 ** 29;

/** So that an editor's reloads decode nothing again. */
const decodedImages = new WeakMap<Blob, Promise<File>>();

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

function sideFilePath(model: string, name: string): string {
  if (/^([a-z][\w+.-]*:|[/\\])/i.test(name)) throw new Error("a model can name files only by relative paths");
  const parts: string[] = [];
  for (const part of [...model.split("/").slice(0, -1), ...name.split(/[/\\]/)]) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

async function loadModel({ path, isMesh }: Wanted, fetch: Fetch, decoders: ImageDecoders): Promise<Model> {
  async function readSideFile(name: string): Promise<Bytes> {
    try {
      return await bytesOf(await fetch(sideFilePath(path, name), maxModelBytes));
    } catch (cause) {
      throw new Error(`its file '${name}' cannot be read: ${(cause as Error).message}`, { cause });
    }
  }

  const blob = await fetch(path, maxModelFileBytes);
  // The importer tells all formats apart, but need not be fetched for a file that is plainly glTF.
  const isGltf = /^(glTF|\{)/.test(await blob.slice(0, 4).text());
  const imported = isGltf
    ? undefined
    : await (await import("./importer.ts")).importModel(blob, path, !isMesh, readSideFile, decoders);
  const model =
    imported ??
    (await (await import("./gltf/gltf.ts")).decodeGltf(await bytesOf(blob), !isMesh, readSideFile, decoders));
  const size = Object.values(model).reduce(
    (sum: number, each) => sum + (ArrayBuffer.isView(each) ? each.byteLength : 0),
    0,
  );
  if (size > maxModelBytes)
    throw new Error(`in a browser, a model is limited to ${maxModelBytes / 2 ** 20} MiB, decoded`);
  return model;
}

async function loadImage(path: string, fetch: Fetch, decoders: ImageDecoders): Promise<File> {
  const [{ decodeImage }, blob] = await Promise.all([decoders.images(), fetch(path, maxImageBytes)]);
  const image = decodedImages.get(blob) ?? bytesOf(blob).then(decodeImage);
  decodedImages.set(blob, image);
  return image;
}

export async function loadFile(wanted: Wanted, fetch: Fetch, decoders = browser): Promise<File> {
  const { path, text } = wanted;
  const read = async () => bytesOf(await fetch(path, maxAssetBytes));
  if (text !== undefined) {
    const [{ renderText }, font] = await Promise.all([decoders.text(), path ? read() : undefined]);
    return renderText(text, font);
  }
  if (wanted.isMesh || wanted.isPoints) return { model: await loadModel(wanted, fetch, decoders) };
  return wanted.isImage ? loadImage(path, fetch, decoders) : { bytes: await read() };
}
