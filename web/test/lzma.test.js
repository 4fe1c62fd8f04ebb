// The decoder of the inlined module, against xz.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { decodeLzma } from "../src/wasm/lzma.ts";

const noise = createHash("shake256", { outputLength: 100_000 }).digest();
const samples = {
  nothing: Buffer.alloc(0),
  "a long run": Buffer.alloc(10_000, 7),
  "noise that repeats from far back": Buffer.concat([noise, noise]),
  text: fs.readFileSync(new URL("../README.md", import.meta.url)),
};

for (const [name, input] of Object.entries(samples)) {
  test(`it decodes ${name}`, () => {
    const compressed = execFileSync("xz", ["--format=raw", "--lzma1=lc=4,lp=0,pb=0"], { input });
    assert.ok(input.equals(decodeLzma(compressed, input.length)));
  });
}
