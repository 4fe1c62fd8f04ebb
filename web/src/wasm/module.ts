import type { Functions } from "../../generated/layouts.ts";
import { compressedModule, moduleSize, streamLengths, streamsSize } from "../../generated/module.ts";
import { decodeLzma } from "./lzma.ts";
import { scanFloat } from "./scan-float.ts";
import { joinStreams } from "./streams.ts";
import type { Exports } from "./webgpu.ts";

export type Library = Functions & Exports & { _initialize(): void };

let compiled: Promise<WebAssembly.Module> | undefined;

function compile(): Promise<WebAssembly.Module> {
  const letters = atob(compressedModule);
  // Uint8Array.from would take ten times as long, by way of the string's iterator.
  const compressed = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return WebAssembly.compile(joinStreams(decodeLzma(compressed, streamsSize), streamLengths, moduleSize));
}

/** The library has no files, clock or environment, but the C library beneath it must find their functions. */
const noSystem = new Proxy({}, { get: () => () => 0 });

/** A new instance of the module, with the WebGPU functions that `importsFor` gives. */
export async function instantiate(
  importsFor: (module: WebAssembly.Module) => WebAssembly.ModuleImports,
): Promise<Library> {
  const module = await (compiled ??= compile());
  const env = {
    ...importsFor(module),
    scan_float: (text: number, length: number, result: number): number =>
      scanFloat(library.memory, text, length, result),
    emscripten_notify_memory_growth: () => undefined,
  };
  const imports = { env, Math: Math as unknown as WebAssembly.ModuleImports, wasi_snapshot_preview1: noSystem };
  const { exports } = await WebAssembly.instantiate(module, imports);
  const library = exports as unknown as Library;
  library._initialize();
  return library;
}
