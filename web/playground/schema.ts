// What the library's schema allows at a position in an effect.
import type { KeyInfo, TableInfo } from "../src/schema.ts";
import type { Entry } from "./outline.ts";

export type Table = Pick<TableInfo, "family" | "type" | "isDefault" | "help" | "keys" | "takesAttributes">;

const valueKinds: KeyInfo["kind"][] = ["number", "count", "vector", "color"];

/** The family of the tables that can stand as this key's value, if any can. */
function familyOfKey({ family, kind, constant }: KeyInfo): string | undefined {
  if (family !== "") return family;
  return valueKinds.includes(kind) && !constant ? "value" : undefined;
}

export const findKey = (tables: Table[], name: string) => tables.flatMap(({ keys }) => keys).find((key) => key.name === name);

/** Every kind of table that an entry could be. A list counts as its items, as it does in an outline. */
export function familyAt(schema: Table[], entry: Entry): Table[] {
  const { parent } = entry;
  let family: string | undefined = "effect";
  if (parent) {
    const tables = tablesAt(schema, parent);
    const key = findKey(tables, entry.name);
    family = key ? familyOfKey(key) : tables.some((table) => table.takesAttributes) ? "value" : undefined;
    if (key?.kind === "params" || key?.kind === "attributes") return [namedByUser(key, entry)];
  }
  return schema.filter((table) => table.family === family);
}

/** A table whose keys are whatever names the user has written in it. */
function namedByUser(owner: KeyInfo, entry: Entry): Table {
  const family = owner.kind === "params" ? "param" : "value";
  const keys = [...entry.children.keys()].map((name): KeyInfo => ({ ...owner, name, kind: "vector", family }));
  return { family: "", type: "", isDefault: true, help: owner.help, keys, takesAttributes: false };
}

/** Those that agree with its `type`, and with the other keys that it has so far. */
export function tablesAt(schema: Table[], entry: Entry): Table[] {
  const type = entry.stringAt("type");
  const tables = familyAt(schema, entry).filter((table) =>
    type === undefined || table.type === "" ? table.isDefault : table.type === type,
  );
  const written = [...entry.children.keys()].filter((name) => name !== "type");
  const fitting = tables.filter(({ keys }) => written.every((name) => keys.some((key) => key.name === name)));
  return fitting.length > 0 ? fitting : tables;
}
