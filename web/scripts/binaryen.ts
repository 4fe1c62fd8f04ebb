// Optimises and splits WebAssembly modules. This Emscripten expects a newer Binaryen than the one packaged with it, so
// that runs here and not in the link.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const features = [
  "exception-handling",
  "bulk-memory",
  "sign-ext",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "multivalue",
].map((name) => `--enable-${name}`);

const passes = [
  "--low-memory-unused",
  "--zero-filled-memory",
  "--traps-never-happen",
  // These three leave more bytes that compress to fewer: a template's instances stay whole, and side by side.
  "--one-caller-inline-max-function-size=30",
  "--skip-pass=merge-similar-functions",
  "--reorder-functions-by-name",
  "-Oz",
  "--gufa",
  "-Oz",
  "--strip-producers",
  "--strip-target-features",
];

const run = (program: string, ...words: string[]) =>
  execFileSync(program, [...features, ...words], { maxBuffer: Infinity });

export const optimise = (wasm: string): Buffer => run("wasm-opt", ...passes, "--strip-debug", wasm, "-o", "-");

/** The functions that match `entries`, and those that nothing can reach but through them. */
function dominatedBy(wasm: string, entries: RegExp[]): string[] {
  // In Graphviz's language. Exports are gray, the table's functions rounded, and imports turquoise.
  const graph = run("wasm-opt", "--print-call-graph", "--quiet", wasm).toString();
  const find = (pattern: RegExp) => [...graph.matchAll(pattern)].map(([, name = ""]) => name);
  const defined = find(/^ {2}"([^"]*)" \[style="filled", fillcolor="(?:white|gray)"/gm);
  const calls = Map.groupBy(graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm), ([, caller]) => caller);
  // Binaryen escapes parentheses and spaces.
  const nameOf = (symbol: string) => symbol.replaceAll("\\28anonymous\\20namespace\\29::", "").split("\\28")[0] ?? "";
  const cut = entries.flatMap((entry) => {
    const matches = defined.filter((symbol) => entry.test(nameOf(symbol)));
    assert.ok(matches.length > 0, `the module has no function ${entry}`);
    return matches;
  });

  const kept = new Set(find(/^ {2}"([^"]*)" \[.*(?:gray|rounded)/gm).filter((symbol) => !cut.includes(symbol)));
  for (const caller of kept)
    for (const [, , callee = ""] of calls.get(caller) ?? []) if (!cut.includes(callee)) kept.add(callee);
  return defined.filter((name) => !kept.has(name));
}

/**
 * Optimises a module, and moves `entries` and all that only they call into a secondary module. The primary one calls
 * them through its table, which holds imports from "placeholder" until the secondary one is instantiated.
 */
export function optimiseAndSplit(wasm: string, entries: RegExp[]): [primary: Buffer, secondary: Buffer] {
  const [whole, list, primary, secondary] = [`${wasm}.whole`, `${wasm}.list`, `${wasm}.primary`, `${wasm}.secondary`];
  run("wasm-opt", ...passes, "--debuginfo", wasm, "-o", whole);
  fs.writeFileSync(list, dominatedBy(whole, entries).join("\n"));
  run("wasm-split", whole, `--split-funcs=@${list}`, "--export-prefix=%", "-o1", primary, "-o2", secondary);
  return [fs.readFileSync(primary), fs.readFileSync(secondary)];
}
