// `minify-wgsl.ts FROM TO CPP` copies a folder of shaders without their comments and spacing, and with short names.
// A name at module scope stays if users' modules can see it, or if it is in a string of the C++ in the folder CPP.
import fs from "node:fs";
import path from "node:path";

/** What C++ reads by the line: the linker's directives, a binding, and the TOML that declares a solver. */
const verbatim = /^(?:#import |#writes |\/\/!).*|^@binding\(auto\)[^;]*;/m;
const comment = /\/\/.*|^#extern .*/m;
const word = /\d[\w.]*|\w+/;
const operator = /\+\+|--|&&|\|\||->|(?:<<|>>|[-+*/%&|^<>=!])=?/;
const token = new RegExp([verbatim, comment, word, operator, /\S/].map(({ source }) => source).join("|"), "gm");

/** Two tokens that would be read as one, if they met at these characters. */
const fusing = /\w\w|\+\+|--|&&|\|\||\/[/*]|[-<>][<>]|[-+*/%&|^<>=!]=/;

const tokenize = (wgsl: string) =>
  (wgsl.match(token) ?? []).filter((text) => verbatim.test(text) || !comment.test(text));

/** The index after the brace that closes the first block from `start` on. */
function endOfBlock(tokens: string[], start: number): number {
  for (let at = start, depth = 0; at < tokens.length; at++) {
    if (tokens[at] === "{") depth++;
    if (tokens[at] === "}" && --depth === 0) return at + 1;
  }
  throw new Error("a block never ends");
}

/** For each token of a function that names a local, how many locals are in scope where that one is declared. */
function resolveLocals(tokens: string[], withParameters: boolean): Map<number, number> {
  const slots = new Map<number, number>();
  const locals: { name: string; end: number }[] = [];
  const declare = (at: number, end: number) => slots.set(at, locals.push({ name: tokens[at] ?? "", end }) - 1);
  const body = tokens.indexOf("{");
  for (let at = 0; withParameters && at < body; at++) if (tokens[at + 1] === ":") declare(at, tokens.length);

  const scopeEnds: number[] = [];
  let declared: number | undefined;
  for (let at = body; at < tokens.length; at++) {
    while (scopeEnds.at(-1) === at) scopeEnds.pop();
    while (locals.at(-1)?.end === at) locals.pop();
    const text = tokens[at] ?? "";
    if (text === "{" || text === "for") {
      scopeEnds.push(endOfBlock(tokens, at));
    } else if (["let", "var", "const"].includes(text)) {
      declared = at = (tokens[at + 1] === "<" ? tokens.indexOf(">", at) : at) + 1;
    } else if (text === ";" && declared !== undefined) {
      // A local is not in scope in its own initialiser.
      declare(declared, scopeEnds.at(-1) ?? tokens.length);
      declared = undefined;
    } else if (tokens[at - 1] !== ".") {
      const slot = locals.findLastIndex(({ name }) => name === text);
      if (slot >= 0) slots.set(at, slot);
    }
  }
  return slots;
}

const letters = "abcdefghijklmnopqrstuvwxyz".split("");
const shortNames = ["", ..."0123456789".split("")].flatMap((digit) => letters.map((letter) => letter + digit));

function renameLocals(tokens: string[], withParameters: boolean): string[] {
  const slots = resolveLocals(tokens, withParameters);
  const kept = new Set(tokens.filter((_, at) => !slots.has(at) && tokens[at - 1] !== "."));
  const names = shortNames.filter((name) => !kept.has(name));
  return tokens.map((text, at) => names[slots.get(at) ?? -1] ?? text);
}

function join(tokens: string[]): string {
  let wgsl = "";
  for (const text of tokens) {
    if (verbatim.test(text)) wgsl += `${/[^\n]$/.test(wgsl) ? "\n" : ""}${text}\n`;
    else wgsl += fusing.test(wgsl.slice(-1) + text.charAt(0)) ? ` ${text}` : text;
  }
  return wgsl;
}

/** The layers that are out of the reach of users' modules. */
const internal = /^(render|sort|stage)\//;

function minify(file: string, wgsl: string): string {
  // A module's lines may be quoted in a diagnostic.
  if (file.startsWith("modules/")) return wgsl.replace(/^ *(\/\/ .*\n|\n)?/gm, "");
  // So may the parameters of any function that a module can call.
  const withParameters = internal.test(file);
  const tokens = tokenize(wgsl);
  for (let at = tokens.indexOf("fn"); at >= 0; at = tokens.indexOf("fn", at + 1)) {
    const renamed = renameLocals(tokens.slice(at, endOfBlock(tokens, at)), withParameters);
    tokens.splice(at, renamed.length, ...renamed);
  }
  return join(tokens);
}

const findAll = (text: string, pattern: RegExp): string[] => text.match(new RegExp(pattern, "gm")) ?? [];

/** The text of every shader that a user's module can be linked with. */
function publicText(shaders: Map<string, string>): string {
  const files = new Set([...shaders.keys()].filter((file) => !internal.test(file) && !file.startsWith("shared/")));
  for (const file of files)
    for (const name of findAll(shaders.get(file) ?? "", /(?<=^#import ")[^"]*/)) files.add(name);
  return [...files].map((file) => shaders.get(file)).join();
}

/** Comments and characters are matched too, since they may hold quotes. */
const cppToken = /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^\\'])'|R"(\w*)\([^]*?\)\1"|"(?:\\.|[^\\"])*"/;
const stringsOf = (cpp: string) =>
  findAll(cpp, cppToken)
    .filter((text) => /^R?"/.test(text))
    .join()
    .replace(/\\./g, " ");

const declaredName = /(?<=\b(?:fn|struct|alias|const|var) |\bvar<\w+>)\w+/;
const memberName = /\b\w+(?=:)(?<=\bstruct \w+\{[^}]*)/;
/** Where a name is WGSL's own, even if a struct has a member of that name. */
const predeclared =
  /@(?:builtin|interpolate)\(.*?\)|@\w+|\b(?:var|ptr)<\w+|\.(?:[xyzw]+|[rgba]+|fract|whole|exp|old_value|exchanged)\b/;

/** For what the minified `wgsl` declares and `outside` does not mention. A capital keeps them apart from locals. */
function shortGlobals(wgsl: string, outside: string): Map<string, string> {
  const kept = new Set(findAll([outside, ...findAll(wgsl, predeclared), ...findAll(wgsl, verbatim)].join(), /\w+/));
  // C++ puts some names together, as in "ease_{}" and "{}_f32".
  const affixes = [...kept].filter((text) => /^_\w|\w_$/.test(text));
  const hasAffix = (name: string) => affixes.some((affix) => name.startsWith(affix) || name.endsWith(affix));
  const taken = new Set(findAll(`${wgsl} ${outside}`, /\w+/));
  const names = new Map<string, string>();
  let count = 0;
  const nextName = (): string => {
    const name = String.fromCharCode(65 + (count % 26)) + Math.floor(count++ / 26).toString(36);
    return taken.has(name) ? nextName() : name;
  };
  for (const name of new Set(findAll(wgsl, new RegExp(`${declaredName.source}|${memberName.source}`))))
    if (name.length > 2 && !kept.has(name) && !hasAffix(name)) names.set(name, nextName());
  return names;
}

/** By path, and in the same order on every machine. */
function readFiles(folder: string, pattern: string): [string, string][] {
  const files = fs.globSync(pattern, { cwd: folder }).sort();
  return files.map((file) => [file, fs.readFileSync(path.join(folder, file), "utf8")]);
}

const [from = "", to = "", cpp = ""] = process.argv.slice(2);
const shaders = new Map(readFiles(from, "**/*.wgsl").map(([file, wgsl]) => [file, minify(file, wgsl)]));
const strings = readFiles(cpp, "**/*.[ch]pp").map(([, code]) => stringsOf(code));
const names = shortGlobals([...shaders.values()].join("\n"), [publicText(shaders), ...strings].join());
for (const [file, wgsl] of shaders) {
  const output = path.join(to, file);
  fs.mkdirSync(path.dirname(output), { recursive: true });
  fs.writeFileSync(
    output,
    wgsl.replace(/\w+/g, (name) => names.get(name) ?? name),
  );
}
