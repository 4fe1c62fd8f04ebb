// Compresses a WebAssembly module for src/wasm/packed.ts. Modules are inlined, so bundlers need no configuration, and
// with LZMA they are 20% smaller than with a server's gzip.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import type { PackedModule } from "../src/wasm/packed.ts";
import { joinStreams, splitStreams } from "../src/wasm/streams.ts";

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

export function pack(module: Buffer): PackedModule {
  const streams = splitStreams(...cutAtFunctions(module));
  const streamLengths = streams.map(({ length }) => length);
  const input = Buffer.from(streams.flat());
  assert.ok(
    module.equals(joinStreams(input, streamLengths, module.length)),
    "the module must survive stream splitting",
  );
  // src/wasm/lzma.ts knows only these values of lc, lp and pb.
  const flags = ["--format=raw", "--lzma1=preset=9e,dict=2MiB,lc=4,lp=0,pb=0"];
  const base64 = execFileSync("xz", flags, { input, maxBuffer: Infinity }).toString("base64");
  return { base64, streamLengths, size: module.length };
}
