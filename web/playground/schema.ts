// What the JSON Schema of `mote schema` allows at a place in an effect.
import { outline, type Entry } from "./outline.ts";

/** The keywords that say what can be written. */
export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  items?: Schema | Schema[];
  type?: string | string[];
  const?: string;
  enum?: string[];
  description?: string | undefined;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  definitions?: Record<string, Schema>;
}

/** Adds the user's own modules, by name, as their `//!` lines declare them. */
export function withModules(root: Schema, modules: [name: string, code: string][]): Schema {
  const definitions = { ...root.definitions };
  for (const [name, code] of modules) {
    const declared = outline(code.match(/(?<=^\/\/!).*/gm)?.join("\n") ?? "");
    const properties: Record<string, Schema> = { type: { const: name, description: declared.stringAt("help") } };
    for (const [key, entry] of declared.child("keys").children)
      properties[key] = { $ref: "#/definitions/anything", description: entry.stringAt("help") };
    properties.when = { type: "boolean", description: "The module acts only where this holds." };
    const where = declared.stringAt("list") ?? (/->\s*Force/.test(code) ? "update" : "both");
    for (const list of where === "both" ? ["spawn", "update"] : [where])
      definitions[list] = { anyOf: [{ type: "object", properties, required: ["type"] }, definitions[list] ?? {}] };
  }
  return { ...root, definitions };
}

/** Every form that a schema allows. A list counts as its items, as it does in an outline. */
export function formsOf(root: Schema, schema: Schema, forms = new Set<Schema>()): Schema[] {
  if (!forms.has(schema)) {
    forms.add(schema);
    const referred = root.definitions?.[schema.$ref?.split("/").pop() ?? ""];
    for (const inner of [referred, schema.allOf, schema.anyOf, schema.items].flat())
      if (inner) formsOf(root, inner, forms);
  }
  return [...forms];
}

function schemasOfKey({ properties = {}, additionalProperties }: Schema, key: string): Schema[] {
  const schema = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  return typeof schema === "object" ? [schema] : [];
}

/** The forms of a table that agree with its `type`, and with the other keys that it has so far. */
export function tablesAt(root: Schema, table: Entry): Schema[] {
  const type = table.stringAt("type");
  const tables = formsAt(root, table).filter(({ properties, required }) => {
    if (!properties?.type) return properties !== undefined || required === undefined;
    return type === undefined ? !required?.includes("type") : properties.type.const === type;
  });
  const keys = [...table.children.keys()];
  const fitting = tables.filter((form) => keys.every((key) => schemasOfKey(form, key).length > 0));
  return fitting.length > 0 ? fitting : tables;
}

export function formsAt(root: Schema, { name, parent }: Entry): Schema[] {
  if (!parent) return [root];
  const tables = name === "type" ? formsAt(root, parent) : tablesAt(root, parent);
  return formsOf(root, { anyOf: tables.flatMap((table) => schemasOfKey(table, name)) });
}
