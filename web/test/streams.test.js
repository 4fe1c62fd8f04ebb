// The transform that goes before the inlined module's compression.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { joinStreams, splitStreams } from "../src/wasm/streams.ts";

const noise = createHash("shake256", { outputLength: 20_000 }).digest();

/** Each of `functions` is its size in LEB128, and its body. */
function assertSurvives(before, functions, after) {
  const module = Buffer.concat([before, ...functions.flatMap(([size, body]) => [Buffer.from(size), body]), after]);
  const bodies = functions.map(([, body]) => body);
  const streams = splitStreams(before, bodies, after);
  const lengths = streams.map(({ length }) => length);
  assert.ok(module.equals(joinStreams(Uint8Array.from(streams.flat()), lengths, module.length)));
}

test("any bytes survive being split and joined, wherever they are cut off", () => {
  for (let size = 0; size <= 500; size++) {
    const body = noise.subarray(0, size);
    const sized = [size < 128 ? [size] : [128 + (size % 128), size >> 7], body];
    assertSurvives(body, [sized, sized], body);
  }
});

test("so does a long function, with every byte as an opcode", () => {
  const spaced = Buffer.from(Array.from({ length: 256 * 16 }, (_, index) => (index % 16 ? 1 : index / 16)));
  const functions = [
    [[0xa0, 0x9c, 0x01], noise],
    [[0x80, 0x20], spaced],
  ];
  assertSurvives(Buffer.alloc(0), functions, Buffer.alloc(0));
});
