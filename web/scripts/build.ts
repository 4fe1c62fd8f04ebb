// Makes dist/ from src/ and the WebAssembly modules: mote.js, the chunks that it fetches on demand, the other entry
// points, and their types.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { build } from "esbuild";
import { optimise, optimiseAndSplit } from "./binaryen.ts";
import { bundling, chunksIn } from "./bundling.ts";
import { deferredFunctions } from "./deferred.ts";
import { buildIntegrations } from "./integrations.ts";
import { declareFunctions, Layouts } from "./layouts.ts";
import { thirdPartyNotices } from "./notices.ts";
import { pack } from "./pack.ts";

const buildFolder = "../.build/wasm-build";
const libraryWasm = `${buildFolder}/bin/mote.wasm`;
const importerWasm = `${buildFolder}/bin/importer.wasm`;
const editingWasm = `${buildFolder}/bin/editing.wasm`;
const shadersJson = `${buildFolder}/deferred-shaders.json`;
const webgpuHeader = `${buildFolder}/headers/webgpu/webgpu.h`;
const moteHeaders = fs.globSync("../include/mote/c/*.h").sort();
const bundle = "dist/mote.js";

const read = (path: string) => fs.readFileSync(path, "utf8");
const modifiedTime = (path: string) => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isStale = (output: string, inputs: string[]) =>
  inputs.some((input) => modifiedTime(input) >= modifiedTime(output));

function generateLayouts(sources: string[]): void {
  const moteHeader = moteHeaders.map(read).join("");
  const layouts = new Layouts(read(webgpuHeader) + moteHeader, read("node_modules/typescript/lib/lib.dom.d.ts"));
  const code = sources.map(read).join();
  for (const [, name = ""] of code.matchAll(/(?:read|write|fill)\(\s*"((?:WGPU|Mote)\w+)"/g)) layouts.addStruct(name);
  for (const [, name = ""] of code.matchAll(/(?:nameOf|numberOf)\(\s*"(\w+)"/g)) layouts.addEnum(name);
  fs.writeFileSync("generated/layouts.ts", layouts.toTypeScript() + declareFunctions(moteHeader));
}

function writeModule(name: string, module: Buffer, more = ""): void {
  fs.writeFileSync(`generated/${name}.ts`, `export const packed = ${JSON.stringify(pack(module))};\n${more}`);
}

function generateModules(): void {
  const scripts = [...fs.globSync("scripts/{binaryen,build,deferred,pack}.ts"), "src/wasm/streams.ts"];
  if (isStale("generated/module.ts", [...scripts, libraryWasm, shadersJson])) {
    const [primary, secondary] = optimiseAndSplit(libraryWasm, deferredFunctions);
    writeModule("deferred", secondary, `export const shaders: Record<string, string> = ${read(shadersJson)};\n`);
    writeModule("module", primary);
  }
  if (isStale("generated/importer.ts", [...scripts, importerWasm])) writeModule("importer", optimise(importerWasm));
  if (isStale("generated/editing.ts", [...scripts, editingWasm])) writeModule("editing", optimise(editingWasm));
}

if (
  isStale(bundle, [
    ...fs.globSync("{src,scripts,../effects,../docs}/**/*.*"),
    libraryWasm,
    importerWasm,
    editingWasm,
    shadersJson,
    "package.json",
  ])
) {
  fs.mkdirSync("generated", { recursive: true });
  generateLayouts(fs.globSync("src/**/*.ts"));
  generateModules();
  fs.rmSync("dist", { recursive: true, force: true });
  execFileSync("node_modules/.bin/tsc", ["--project", "tsconfig.package.json"], { stdio: ["ignore", 2, 2] });
  fs.cpSync("../effects", "dist/effects", { recursive: true, filter: (file) => !file.endsWith("thumbnails") });
  fs.cpSync("../docs", "dist/manual", { recursive: true, filter: (file) => !file.endsWith("images") });
  fs.copyFileSync("../LICENSE", "dist/LICENSE");
  fs.writeFileSync("dist/THIRD-PARTY-NOTICES", thirdPartyNotices());
  await buildIntegrations();
  await build({ ...bundling, entryPoints: ["src/index.ts"], outfile: bundle, plugins: [chunksIn("dist")] });
}
