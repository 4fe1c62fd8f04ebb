// OBJ, PLY, STL, delimited text and .npy, by the readers of the native programs. See web/importer.cpp.
import { packed } from "../../generated/importer.ts";
import { Handles } from "../wasm/handles.ts";
import { compilePacked, systemImports } from "../wasm/packed.ts";
import { Memory, type Heap } from "../wasm/structs.ts";
import type { Model, ImageDecoders, ReadSideFile } from "./file.ts";

interface Importer extends Heap {
  _initialize(): void;
  is_gltf(path: number, bytes: number, size: number): number;
  import_model(path: number, bytes: number, size: number, isPoints: boolean, model: number): number;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** A module's memory never shrinks, so each file has an instance of its own, which is then dropped whole. */
async function instantiate(): Promise<Importer> {
  const imports = systemImports(() => importer.memory);
  const { exports } = await WebAssembly.instantiate(await (compiled ??= compilePacked(packed)), imports);
  const importer: Importer = exports as unknown as Importer;
  importer._initialize();
  return importer;
}

/** In pieces, so that a large file is never held twice. Gives its address. */
async function copyInto(importer: Importer, blob: Blob): Promise<number> {
  const address = importer.malloc(Math.max(blob.size, 1));
  if (address === 0) throw new Error("it is too large for the memory that a browser gives");
  const heap = new Uint8Array(importer.memory.buffer);
  const reader = blob.stream().getReader();
  for (let at = address, piece; (piece = (await reader.read()).value); at += piece.length) heap.set(piece, at);
  return address;
}

async function decode(blob: Blob, path: string, isPoints: boolean) {
  const importer = await instantiate();
  const memory = new Memory(importer, new Handles());
  const bytes = await copyInto(importer, blob);
  const file = [memory.text(path), bytes, blob.size] as const;
  if (importer.is_gltf(...file)) return undefined;
  const model = memory.write("MoteModel", {});
  const { text, wanted } = memory.read("MoteOutcome", importer.import_model(...file, isPoints, model));
  if (text) throw new Error(text);
  return { model: memory.read("MoteModel", model), textureNames: wanted.map((each) => each.path) };
}

/** Undefined if the file is glTF. */
export async function importModel(
  blob: Blob,
  path: string,
  isPoints: boolean,
  readSideFile: ReadSideFile,
  decoders: ImageDecoders,
): Promise<Model | undefined> {
  const decoded = await decode(blob, path, isPoints);
  if (!decoded?.textureNames.length) return decoded?.model;
  const { decodeTextures } = await decoders.images();
  const textures = await decodeTextures(decoded.textureNames.map((name) => () => readSideFile(name)));
  return { ...decoded.model, textures };
}
