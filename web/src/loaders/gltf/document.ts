// Parses a glTF or GLB file with glTF Transform, which is given no way to make a request of its own.
import { Logger, PlatformIO, type Document } from "@gltf-transform/core";
import {
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
import type { Bytes, ReadSideFile } from "../file.ts";

const extensions = [
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
];

/** A file may require these, but they change neither its geometry nor its base colours. */
const shadingOnly = /^KHR_(materials|lights)_/;

class Reader extends PlatformIO {
  readonly #file: Bytes;
  readonly #readSideFile: ReadSideFile;

  constructor(file: Bytes, readSideFile: ReadSideFile) {
    super();
    this.#file = file;
    this.#readSideFile = readSideFile;
  }

  protected readURI(uri: string, type: "view"): Promise<Bytes>;
  protected readURI(uri: string, type: "text"): Promise<string>;
  protected async readURI(uri: string): Promise<Bytes | string> {
    if (uri === "") return this.#file;
    // Most images are maps that mote has no use for. Base colour textures are fetched when they are decoded.
    return /\.(png|jpe?g|webp|avif|ktx2|dds)$/i.test(uri) ? new Uint8Array() : this.#readSideFile(uri);
  }

  protected resolve(_: string, uri: string): string {
    return uri;
  }

  protected dirname(): string {
    return "";
  }
}

export async function readDocument(file: Bytes, readSideFile: ReadSideFile): Promise<Document> {
  const reader = new Reader(file, readSideFile)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(extensions);
  const parsed = await reader.readAsJSON("");
  const required = (parsed.json.extensionsRequired ?? []).filter((name) => !shadingOnly.test(name));
  const unknown = required.find((name) => !extensions.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name));
  if (unknown) throw new Error(`it needs the extension ${unknown}, which mote does not read; export it without`);
  parsed.json.extensionsRequired = required;
  return reader.readJSON(parsed);
}
