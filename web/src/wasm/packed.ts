// The WebAssembly modules that the build inlines, and what each of them imports.
import { decodeLzma } from "./lzma.ts";
import { scanFloat } from "./scan-float.ts";
import { joinStreams } from "./streams.ts";

/** See scripts/pack.ts. */
export interface PackedModule {
  base64: string;
  streamLengths: number[];
  size: number;
}

export function compilePacked({ base64, streamLengths, size }: PackedModule): Promise<WebAssembly.Module> {
  const letters = atob(base64);
  // Uint8Array.from would take ten times as long, by way of the string's iterator.
  const compressed = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  const streamsSize = streamLengths.reduce((sum, length) => sum + length);
  return WebAssembly.compile(joinStreams(decodeLzma(compressed, streamsSize), streamLengths, size));
}

/** Imports of any name, which are all this function. */
export const allAs = (each: () => unknown): WebAssembly.ModuleImports => new Proxy({}, { get: () => each });

/** What the C and C++ libraries need, and `env`. The instance is made from these, so its memory comes by a function. */
export function systemImports(
  memory: () => WebAssembly.Memory,
  env: WebAssembly.ModuleImports = {},
): WebAssembly.Imports {
  return {
    env: {
      ...env,
      scan_float: (text: number, length: number, result: number) => scanFloat(memory(), text, length, result),
      emscripten_notify_memory_growth: () => undefined,
    },
    Math: Math as unknown as WebAssembly.ModuleImports,
    // There are no files, clock or environment, but the C library must find their functions.
    wasi_snapshot_preview1: allAs(() => 0),
  };
}
