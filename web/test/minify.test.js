// The shaders' minifier, on what it could silently get wrong.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const folder = fs.mkdtempSync(`${os.tmpdir()}/mote-minify-`);
after(() => fs.rmSync(folder, { recursive: true }));

/** `others` are more shaders, and C++, by path. */
function minify(wgsl, layer = "render", others = {}) {
  const [from, to] = [fs.mkdtempSync(`${folder}/from`), `${folder}/to`];
  for (const [file, text] of Object.entries({ [`${layer}/test.wgsl`]: wgsl, ...others })) {
    fs.mkdirSync(path.dirname(`${from}/${file}`), { recursive: true });
    fs.writeFileSync(`${from}/${file}`, text);
  }
  execFileSync(process.execPath, [`${import.meta.dirname}/../scripts/minify-wgsl.ts`, from, to, from]);
  return fs.readFileSync(`${to}/${layer}/test.wgsl`, "utf8");
}

test("a local hides a global only from after its declaration to the end of its scope", () => {
  assert.equal(
    minify("fn f() { { let size = size.size; g(size); } for (var size = 0; ; size++) { g(size); } g(size); }"),
    "fn f(){{let a=size.size;g(a);}for(var a=0;;a++){g(a);}g(size);}",
  );
});

test("a short name hides nothing that the function uses", () => {
  assert.equal(minify("fn f(first: b) { var<function> sum = first + a; }"), "fn f(c:b){var<function>d=c+a;}");
});

test("parameters that a module's errors can quote keep their names", () => {
  assert.equal(minify("fn f(seconds: f32) { let steps = seconds; }", "lib"), "fn f(seconds:f32){let a=seconds;}");
});

test("tokens stay apart", () => {
  assert.equal(minify("const X: vec2<f32> = A - -B / *C & &D; // No."), "const X:vec2<f32> =A- -B/ *C& &D;");
});

test("what C++ reads by the line stays as it is", () => {
  const lines = '#import "a.wgsl"\n//! returns = "A"\n@binding(auto) var<storage> a: A;\n#writes a b\n';
  assert.equal(minify(`const A = 1;\n#extern B\n${lines}const C = 2;`), `const A=1;\n${lines}const C=2;`);
});

test("a global has one short name in all files, which nothing else has", () => {
  const others = { "render/a.wgsl": "struct Tile { depth: f32 } const B0 = 1;" };
  assert.equal(minify("fn depth_of(t: Tile) { g(t.depth); }", "render", others), "fn D0(a:A0){g(a.C0);}");
});

test("names that C++ spells out or puts together stay", () => {
  const cpp = String.raw`f('"', "x\nfirst()", R"(" second)", "ease_{}", "{}_f32"); // "third"`;
  assert.equal(
    minify("fn first(){}fn second(){}fn third(){}fn ease_in(){}fn read_f32(){}", "render", { "a.cpp": cpp }),
    "fn first(){}fn second(){}fn A0(){}fn ease_in(){}fn read_f32(){}",
  );
});

test("names that a module can see stay", () => {
  const wgsl = "const LIMIT=1;";
  const imports = { "sim/a.wgsl": '#import "shared/a.wgsl"\n', "shared/a.wgsl": '#import "shared/test.wgsl"\n' };
  assert.equal(minify(wgsl, "sim"), wgsl);
  assert.equal(minify(wgsl, "shared", imports), wgsl);
  assert.equal(minify(wgsl, "render", { "lib/a.wgsl": "const A = LIMIT;" }), wgsl);
  assert.equal(minify(wgsl, "shared"), "const A0=1;");
});

test("members that are named like something of WGSL's stay", () => {
  const wgsl = "struct S{@builtin(position)position:T,@location(0)location:T,rgb:T,whole:T}const C=A.rgb+B.whole;";
  assert.equal(minify(wgsl), wgsl);
});
