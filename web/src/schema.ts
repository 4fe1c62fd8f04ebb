// What an effect file may hold, from the library. It needs no WebGPU.
import type { Structs } from "../generated/layouts.ts";
import { reader } from "./wasm/reader.ts";

export type TableInfo = Structs["MoteTableInfo"];
export type KeyInfo = Structs["MoteKeyInfo"];

/** With those of the user's modules that can be read, given by file name. */
export async function schemaWith(modules: Record<string, string>): Promise<TableInfo[]> {
  const { c, memory, engine } = await reader();
  const file = (path: string, text: string) => ({ path, bytes: new TextEncoder().encode(text) });
  const source = {
    text: file("effect", `modules = ${JSON.stringify(Object.keys(modules))}`),
    files: Object.entries(modules).map(([path, code]) => file(path, code)),
  };
  return memory.scope(
    () => memory.read("MoteSchema", c.mote_schema(engine, memory.write("MoteSource", source))).tables,
  );
}
