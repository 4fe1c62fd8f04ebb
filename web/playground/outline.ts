// An error-tolerant outline of TOML that is still being typed. Validation is left to the engine's parser.

/** A table, array or value. The tables in an array share a name, and their parent keeps only the last. */
export class Entry {
  readonly name: string;
  readonly parent: Entry | undefined;
  readonly children = new Map<string, Entry>();
  /** Its value, if that is a string, or the strings in its list. */
  readonly strings: string[] = [];

  constructor(name = "", parent?: Entry) {
    this.name = name;
    this.parent = parent;
    parent?.children.set(name, this);
  }

  child(name: string): Entry {
    return this.children.get(name) ?? new Entry(name, this);
  }

  stringAt(key: string): string | undefined {
    return this.children.get(key)?.strings[0];
  }
}

export interface CursorContext {
  expects: "header" | "key" | "value";
  /** The table that a key or header goes into, or the entry that a value is for. */
  entry: Entry;
  /** The word or string that the cursor is in, or "", and where it starts. */
  token: string;
  from: number;
}

interface Scope extends Pick<CursorContext, "expects" | "entry"> {
  opener: "line" | "{" | "[";
  /** The table that `entry` is reset to after each value. */
  table: Entry;
}

const tokens = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w+-]+|\n|\S|$/g;
const isString = (token: string) => /^["']/.test(token);
const isWord = (token: string) => /^["'\w+-]/.test(token);
const unquote = (token: string) => token.replace(/^("""|'''|"|')([^]*?)\1?$/, "$2");

class OutlineParser {
  readonly root = new Entry();
  scope: Scope = { opener: "line", expects: "key", table: this.root, entry: this.root };
  readonly #outer: Scope[] = [];
  #name = "";
  #isArrayHeader = false;

  read(token: string): void {
    const { scope } = this;
    if (token === (scope.opener === "line" ? "\n" : ",") && scope.opener !== "[") {
      scope.expects = "key";
      scope.entry = scope.table;
    } else if (token === "}" || (token === "]" && scope.opener === "[")) this.scope = this.#outer.pop() ?? scope;
    else if (scope.expects === "value") this.#readValue(token);
    else this.#readName(token);
  }

  #readValue(token: string): void {
    const { entry } = this.scope;
    if (isString(token)) entry.strings.push(unquote(token));
    if (token !== "{" && token !== "[") return;
    const table = token === "{" ? new Entry(entry.name, entry.parent) : entry;
    this.#outer.push(this.scope);
    this.scope = { opener: token, expects: token === "{" ? "key" : "value", table, entry: table };
  }

  #readName(token: string): void {
    const { scope } = this;
    if (isWord(token)) this.#name = unquote(token);
    else if (token === "." || token === "=") {
      scope.entry = scope.entry.child(this.#name);
      if (token === "=") scope.expects = "value";
    } else if (token === "[" && scope.opener === "line") {
      this.#isArrayHeader = scope.expects === "header";
      scope.expects = "header";
      scope.entry = this.root;
    } else if (token === "]" && scope.expects === "header") {
      scope.table = scope.entry = this.#isArrayHeader
        ? new Entry(this.#name, scope.entry)
        : scope.entry.child(this.#name);
      scope.expects = "key";
    }
  }
}

export function outline(text: string): Entry {
  const parser = new OutlineParser();
  for (const [token] of text.matchAll(tokens)) parser.read(token);
  return parser.root;
}

/** Undefined inside a comment. The entry's table is complete: it includes the keys after the cursor. */
export function placeAt(text: string, cursor: number): CursorContext | undefined {
  const parser = new OutlineParser();
  let context: CursorContext | undefined;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    const { expects, entry } = parser.scope;
    if (index >= cursor) context ??= { expects, entry, token: "", from: cursor };
    else if (index + token.length >= cursor) {
      if (token.startsWith("#")) return undefined;
      if (isWord(token)) context = { expects, entry, token, from: index };
    }
    parser.read(token);
  }
  return context;
}
