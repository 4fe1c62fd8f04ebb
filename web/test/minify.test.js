// The shaders' minifier, on what it could silently get wrong.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { after, test } from "node:test";

const folder = fs.mkdtempSync(`${os.tmpdir()}/mote-minify-`);
after(() => fs.rmSync(folder, { recursive: true }));

function minify(wgsl, layer = "render") {
  fs.mkdirSync(`${folder}/from/${layer}`, { recursive: true });
  fs.writeFileSync(`${folder}/from/${layer}/test.wgsl`, wgsl);
  execFileSync(process.execPath, [
    `${import.meta.dirname}/../scripts/minify-wgsl.ts`,
    `${folder}/from`,
    `${folder}/to`,
  ]);
  return fs.readFileSync(`${folder}/to/${layer}/test.wgsl`, "utf8");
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
