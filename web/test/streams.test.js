// The transform that goes before the inlined module's compression.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { joinStreams, splitStreams } from "../src/wasm/streams.ts";

test("any bytes survive being split and joined, wherever they are cut off", () => {
  const noise = createHash("shake256", { outputLength: 500 }).digest();
  for (let size = 0; size <= noise.length; size++) {
    const input = noise.subarray(0, size);
    const streams = splitStreams(input, 400);
    const starts = streams.map((_, index) => streams.slice(0, index).flat().length);
    assert.ok(input.equals(joinStreams(Uint8Array.from(streams.flat()), starts, 400)));
  }
});
