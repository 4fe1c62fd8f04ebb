// What an effect file may hold, from the library. It needs no WebGPU.
import type { Structs } from "../generated/layouts.ts";
import { Handles } from "./wasm/handles.ts";
import { instantiate } from "./wasm/module.ts";
import { Memory } from "./wasm/structs.ts";

export type TableInfo = Structs["MoteTableInfo"];
export type KeyInfo = Structs["MoteKeyInfo"];

function withoutWebGpu(module: WebAssembly.Module): WebAssembly.ModuleImports {
  const refuse = (name: string) => () => {
    throw new Error(`mote: ${name} was called without a device`);
  };
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, refuse(name)]));
}

async function startReader() {
  const { c, deferred } = await instantiate(withoutWebGpu);
  deferred.request();
  const failure = await deferred.loading;
  if (failure) throw new Error(failure);
  return { c, memory: new Memory(c, new Handles()), engine: c.mote_engine_create(0) };
}

let reader: ReturnType<typeof startReader> | undefined;

/** With those of the user's modules that can be read, given by file name. */
export async function schemaWith(modules: Record<string, string>): Promise<TableInfo[]> {
  const { c, memory, engine } = await (reader ??= startReader());
  const file = (path: string, text: string) => ({ path, bytes: new TextEncoder().encode(text) });
  const source = {
    text: file("effect", `modules = ${JSON.stringify(Object.keys(modules))}`),
    files: Object.entries(modules).map(([path, code]) => file(path, code)),
  };
  return memory.scope(
    () => memory.read("MoteSchema", c.mote_schema(engine, memory.write("MoteSource", source))).tables,
  );
}
