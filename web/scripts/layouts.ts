// Parses C headers, and generates their structs' wasm32 layouts and TypeScript types.
import type { Field, Layout, Type } from "../src/wasm/structs.ts";

const scalars: Record<string, [Type, number]> = {
  bool: ["bool", 1],
  uint8_t: ["u8", 1],
  uint16_t: ["u16", 2],
  WGPUBool: ["bool", 4],
  int32_t: ["i32", 4],
  uint32_t: ["u32", 4],
  size_t: ["u32", 4],
  float: ["f32", 4],
  uint64_t: ["u64", 8],
  double: ["f64", 8],
  MoteEffect: ["id", 8],
  MoteInstance: ["id", 8],
};

interface Member {
  name: string;
  base: string;
  isPointer: boolean;
  length: number | undefined;
}

interface MemberLayout {
  type: Type | undefined;
  size: number;
  alignment: number;
}

const roundUp = (size: number, alignment: number) => Math.ceil(size / alignment) * alignment;
const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function captures(text: string, pattern: RegExp): Map<string, string> {
  return new Map([...text.matchAll(pattern)].map(([, name = "", body = ""]) => [name, body]));
}

function membersOf(body: string): Member[] {
  return [...body.replace(/\b(const|struct|WGPU_NULLABLE)\b/g, "").matchAll(/(\w+)([\s*]+)(\w+)(?:\[(\d+)\])?;/g)].map(
    ([, base = "", separator = "", name = "", length]) => ({
      name: camelCase(name),
      base,
      isPointer: separator.includes("*"),
      length: length === undefined ? undefined : Number(length),
    }),
  );
}

export class Layouts {
  readonly structs: Record<string, Layout> = {};
  readonly enums: Record<string, Record<number, string | boolean>> = {};
  readonly #alignments = new Map<string, number>();
  readonly #header: string;
  readonly #structBodies: Map<string, string>;
  readonly #enumBodies: Map<string, string>;
  readonly #domEnums: Map<string, string>;

  /** `dom` is the text of lib.dom.d.ts, which has WebGPU's spelling of each enum's values. */
  constructor(header: string, dom: string) {
    this.#header = header.replace(/\/\*[^]*?\*\//g, "");
    this.#structBodies = captures(this.#header, /typedef struct (\w+) \{([^}]*)\}/g);
    this.#enumBodies = captures(this.#header, /typedef enum (\w+) \{([^}]*)\}/g);
    this.#domEnums = captures(dom, /^type (GPU\w+) = (".*");/gm);
  }

  /** Also adds the structs and enums that it refers to. */
  addStruct(name: string): Layout {
    const known = this.structs[name];
    if (known) return known;
    const members = membersOf(this.#structBodies.get(name) ?? "");
    if (members.length === 0) throw new Error(`there is no struct ${name}`);
    const fields: Field[] = [];
    let size = 0;
    let alignment = 1;
    for (const [index, member] of members.entries()) {
      const layout = this.#layOut(member, members[index - 1]);
      size = roundUp(size, layout.alignment);
      if (layout.type && !Layouts.#isArrayCount(member, members[index + 1]))
        fields.push([member.name, size, layout.type]);
      size += layout.size;
      alignment = Math.max(alignment, layout.alignment);
    }
    this.#alignments.set(name, alignment);
    return (this.structs[name] = { size: roundUp(size, alignment), fields });
  }

  addEnum(name: string): void {
    const spellings = this.#domEnums.get(name.slice(1))?.match(/[^" |]+/g);
    const values: Record<number, string | boolean> = {};
    const entries = this.#enumBodies.get(name)?.matchAll(/_(\w+)(?: = (\w+))?/g) ?? [];
    for (const [index, [, word = "", number]] of [...entries].entries()) {
      const lower = word.toLowerCase();
      const spelling = spellings ? spellings.find((each) => each.replaceAll("-", "") === lower) : lower;
      if (spelling === undefined || ["undefined", "force32"].includes(lower)) continue;
      values[Number(number ?? index)] = name === "WGPUOptionalBool" ? lower === "true" : spelling;
    }
    this.enums[name] = values;
  }

  /** Both headers put an array's length just before the pointer to it. */
  static #isArrayCount(member: Member | undefined, next: Member | undefined): boolean {
    return member?.base === "size_t" && member.name.endsWith("Count") && next?.isPointer === true;
  }

  #layOut(member: Member, previous: Member | undefined): MemberLayout {
    const word = (type: Type | undefined) => ({ type, size: 4, alignment: 4 });
    const { base } = member;
    if (member.length !== undefined && base === "double")
      return { type: { doubles: member.length }, size: 8 * member.length, alignment: 8 };
    if (member.length !== undefined) return { type: { floats: member.length }, size: 4 * member.length, alignment: 4 };
    if (member.isPointer) {
      if (base === "char") return word("text");
      if (base === "void" || base === "MoteEngine" || base.startsWith("WGPUChainedStruct")) return word("u32");
      const { type = "u32", size } = this.#layOut({ ...member, isPointer: false }, undefined);
      return word(Layouts.#isArrayCount(previous, member) ? { array: type, stride: size } : { pointer: type });
    }
    if (base === "WGPUStringView") return { type: "view", size: 8, alignment: 4 };
    if (this.#structBodies.has(base)) {
      const { size } = this.addStruct(base);
      const type = base === "WGPUChainedStruct" ? undefined : { struct: base };
      return { type, size, alignment: this.#alignments.get(base) ?? 1 };
    }
    if (this.#enumBodies.has(base)) {
      this.addEnum(base);
      return word({ enum: base });
    }
    if (this.#header.includes(`Impl* ${base} `)) return word("handle");
    if (this.#header.includes(`(*${base})`)) return word("u32");
    const [type, size] = scalars[this.#header.includes(`WGPUFlags ${base};`) ? "uint64_t" : base] ?? [];
    if (size === undefined) throw new Error(`the type ${base} is not known`);
    return { type, size, alignment: size };
  }

  #typeScriptType(type: Type): string {
    if (type === "bool") return "boolean";
    if (type === "text" || type === "view") return "string";
    if (type === "handle") return "object";
    if (type === "id") return "bigint";
    if (typeof type === "string") return "number";
    if ("floats" in type || "doubles" in type) return "ArrayLike<number>";
    if ("pointer" in type) return this.#typeScriptType(type.pointer);
    if ("struct" in type) return `Structs["${type.struct}"]`;
    if ("enum" in type) return `Enums["${type.enum}"]`;
    return (
      { u8: "Uint8Array", u16: "Uint16Array", u32: "Uint32Array", f32: "Float32Array" }[type.array as string] ??
      `${this.#typeScriptType(type.array)}[]`
    );
  }

  toTypeScript(): string {
    const structs = Object.entries(this.structs).map(([name, { fields }]) => {
      const members = fields.map(([field, , type]) => `${field}: ${this.#typeScriptType(type)}`);
      return `  ${name}: { ${members.join("; ")} };`;
    });
    const enums = Object.entries(this.enums).map(([name, values]) => {
      const spelled = Object.values(values).map((value) => JSON.stringify(value));
      return `  ${name}: ${this.#domEnums.has(name.slice(1)) ? name.slice(1) : spelled.join(" | ")};`;
    });
    return [
      'import type { Layout } from "../src/wasm/structs.ts";',
      `export interface Structs {\n${structs.join("\n")}\n}`,
      `export interface Enums {\n${enums.join("\n")}\n}`,
      `export const structs: Record<string, Layout> = ${JSON.stringify(this.structs)};`,
      `export const enums: Record<string, Record<number, string | boolean>> = ${JSON.stringify(this.enums)};\n`,
    ].join("\n");
  }
}

/** The functions of mote.h, as WebAssembly passes their arguments. */
export function declareFunctions(header: string): string {
  const typeOf = (c: string) => (/^(uint64_t|MoteEffect|MoteInstance|MoteView) /.test(c) ? "bigint" : "number");
  const lines = [...header.matchAll(/^MOTE_API ([\w *]+ )(mote_\w+)\(([^)]*)\);/gm)].map(
    ([, result = "", name = "", list = ""]) => {
      const parameters = (list === "void" ? [] : list.trim().split(/,\s+/)).map(
        (each) => `${each.replace(/.*[ *]/, "")}: ${typeOf(each)}`,
      );
      return `  ${name}(${parameters.join(", ")}): ${result === "void " ? "void" : typeOf(result)};`;
    },
  );
  return `export interface Functions {\n${lines.join("\n")}\n}\n`;
}
