// The library without a device, which can only read and check files.
import { Handles } from "./handles.ts";
import { instantiate, type Library } from "./module.ts";
import { Memory } from "./structs.ts";

export interface Reader {
  c: Library;
  memory: Memory;
  engine: number;
}

function withoutWebGpu(module: WebAssembly.Module): WebAssembly.ModuleImports {
  const refuse = (name: string) => () => {
    throw new Error(`mote: ${name} was called without a device`);
  };
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, refuse(name)]));
}

async function start(): Promise<Reader> {
  const { c, deferred } = await instantiate(withoutWebGpu);
  deferred.request();
  const failure = await deferred.loading;
  if (failure) throw new Error(failure);
  return { c, memory: new Memory(c, new Handles()), engine: c.mote_engine_create(0) };
}

let started: Promise<Reader> | undefined;

export const reader = (): Promise<Reader> => (started ??= start());
