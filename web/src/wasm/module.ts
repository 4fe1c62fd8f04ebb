import type { Functions } from "../../generated/layouts.ts";
import { packed } from "../../generated/module.ts";
import { Deferred, type Primary } from "./deferred.ts";
import { allAs, compilePacked, systemImports } from "./packed.ts";
import type { Exports } from "./webgpu.ts";

export type Library = Functions & Exports & Primary & { _initialize(): void };

let compiled: Promise<WebAssembly.Module> | undefined;

/** A new instance of the module, with the WebGPU functions that `importsFor` gives. */
export async function instantiate(
  importsFor: (module: WebAssembly.Module) => WebAssembly.ModuleImports,
): Promise<{ c: Library; deferred: Deferred }> {
  const module = await (compiled ??= compilePacked(packed));
  const deferred: Deferred = new Deferred(() => c);
  const env = { ...importsFor(module), deferred_shader: deferred.shader };
  const imports = { ...systemImports(() => c.memory, env), placeholder: allAs(deferred.placeholder) };
  const c: Library = (await WebAssembly.instantiate(module, imports)).exports as unknown as Library;
  c._initialize();
  return { c, deferred };
}
