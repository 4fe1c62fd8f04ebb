// Makes dist/ from src/ and the WebAssembly module: one file of JavaScript, and its types.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { build } from "esbuild";
import { joinStreams, splitStreams } from "../src/wasm/streams.ts";
import { bundling } from "./bundling.ts";
import { declareFunctions, Layouts } from "./layouts.ts";

const wasm = "../.build/wasm-build/bin/mote.wasm";
const webgpuHeader = "../.build/wasm-build/headers/webgpu/webgpu.h";
const moteHeaders = fs.globSync("../include/mote/c/*.h").sort();
const bundle = "dist/mote.js";

const read = (path: string) => fs.readFileSync(path, "utf8");
const modifiedTime = (path: string) => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// This Emscripten expects a newer Binaryen than the one packaged with it, so wasm-opt runs here and not in the link.
function optimiseWasm(): Buffer {
  const features = ["exception-handling", "bulk-memory", "sign-ext", "mutable-globals", "nontrapping-float-to-int"];
  const flags = [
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
    "--strip-debug",
    "--strip-producers",
    "--strip-target-features",
    ...[...features, "reference-types", "multivalue"].map((name) => `--enable-${name}`),
  ];
  return execFileSync("wasm-opt", [...flags, wasm, "-o", "-"], { maxBuffer: Infinity });
}

/** What comes before the module's functions, their bodies, and what comes after them. */
function cutAtFunctions(module: Buffer): [Buffer, Buffer[], Buffer] {
  const codeSection = 10;
  let at = 8;
  const readLeb128 = (): number => {
    const byte = module.readUint8(at++);
    return byte < 0x80 ? byte : (byte & 0x7f) | (readLeb128() << 7);
  };
  const readSized = () => {
    const size = readLeb128();
    return module.subarray(at, (at += size));
  };
  // A section is its id, its size and its contents, which for code start with the number of functions.
  while (module.readUint8(at++) !== codeSection) readSized();
  readLeb128();
  const length = readLeb128();
  return [module.subarray(0, at), Array.from({ length }, readSized), module.subarray(at)];
}

function generate(sources: string[]): void {
  const moteHeader = moteHeaders.map(read).join("");
  const layouts = new Layouts(read(webgpuHeader) + moteHeader, read("node_modules/typescript/lib/lib.dom.d.ts"));
  const code = sources.map(read).join();
  for (const [, name = ""] of code.matchAll(/(?:read|write|fill)\(\s*"((?:WGPU|Mote)\w+)"/g)) layouts.addStruct(name);
  for (const [, name = ""] of code.matchAll(/(?:nameOf|numberOf)\(\s*"(\w+)"/g)) layouts.addEnum(name);
  fs.mkdirSync("generated", { recursive: true });
  fs.writeFileSync("generated/layouts.ts", layouts.toTypeScript() + declareFunctions(moteHeader));
  // The module is inlined, so bundlers need no configuration. With LZMA it is 20% smaller than with a server's gzip.
  // src/wasm/lzma.ts knows only these values of lc, lp and pb.
  const flags = ["--format=raw", "--lzma1=preset=9e,dict=2MiB,lc=4,lp=0,pb=0"];
  const module = optimiseWasm();
  const streams = splitStreams(...cutAtFunctions(module));
  const lengths = streams.map(({ length }) => length);
  const input = Buffer.from(streams.flat());
  assert.ok(module.equals(joinStreams(input, lengths, module.length)), "the module must survive stream splitting");
  const compressed = execFileSync("xz", flags, { input, maxBuffer: Infinity });
  fs.writeFileSync(
    "generated/module.ts",
    `export const compressedModule: string = "${compressed.toString("base64")}";
export const moduleSize = ${module.length};
export const streamsSize = ${input.length};
export const streamLengths = [${lengths.join(", ")}];
`,
  );
}

const sources = fs.globSync("src/**/*.ts");
const inputs = [...sources, ...fs.globSync("scripts/*.ts"), wasm, "package.json"];
if (inputs.some((input) => modifiedTime(input) >= modifiedTime(bundle))) {
  generate(sources);
  fs.rmSync("dist", { recursive: true, force: true });
  execFileSync("node_modules/.bin/tsc", ["--project", "tsconfig.package.json"], { stdio: ["ignore", 2, 2] });
  fs.copyFileSync("../LICENSE", "dist/LICENSE");
  await build({ ...bundling, entryPoints: ["src/index.ts"], outfile: bundle });
}
