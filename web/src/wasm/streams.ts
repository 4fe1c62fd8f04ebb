// Stream splitting: the opcodes of a WebAssembly module and each kind of their immediates are stored apart, which makes
// its code 8% smaller under LZMA. Any bytes survive the round trip, so the instructions need not be parsed exactly.

const opcodes = 0;
const locals = 1;
const offsets = 2;
const constants = 3;

/** Calls `copy` with the stream of each byte in turn. It gives that byte. Instructions end at `codeEnd`. */
function forEachByte(size: number, codeEnd: number, copy: (stream: number, index: number) => number): void {
  let index = 0;
  const copyLeb128 = (stream: number) => {
    while (index < size && copy(stream, index++) >= 0x80);
  };
  while (index < size) {
    const opcode = copy(opcodes, index++);
    if (index >= codeEnd) continue;
    if (opcode >= 0x20 && opcode <= 0x22) {
      copyLeb128(locals);
    } else if (opcode >= 0x28 && opcode <= 0x3e) {
      // A load or a store. Its alignment follows from its opcode.
      copyLeb128(opcodes);
      copyLeb128(offsets);
    } else if (opcode === 0x41) {
      copyLeb128(constants);
    } else if (opcode === 0x10 || opcode === 0x42) {
      // A call or a 64-bit constant, whose immediate could pass for one of the opcodes above.
      copyLeb128(opcodes);
    }
  }
}

/** A local is named by how many others have been used since. */
class MoveToFrontCoder {
  readonly #bytes = new Uint8Array(256).map((_, index) => index);

  decode(rank: number): number {
    const byte = this.#bytes[rank] ?? 0;
    this.#bytes.copyWithin(1, 0, rank)[0] = byte;
    return byte;
  }

  encode(byte: number): number {
    const rank = this.#bytes.indexOf(byte);
    this.decode(rank);
    return rank;
  }
}

export function splitStreams(module: Uint8Array, codeEnd: number): number[][] {
  const streams: number[][] = [[], [], [], []];
  const coder = new MoveToFrontCoder();
  forEachByte(module.length, codeEnd, (stream, index) => {
    const byte = module[index] ?? 0;
    streams[stream]?.push(stream === locals ? coder.encode(byte) : byte);
    return byte;
  });
  return streams;
}

/** `streams` are end to end, and each begins at one of `starts`. */
export function joinStreams(streams: Uint8Array, starts: number[], codeEnd: number): Uint8Array<ArrayBuffer> {
  const module = new Uint8Array(streams.length);
  const positions = [...starts];
  const coder = new MoveToFrontCoder();
  forEachByte(module.length, codeEnd, (stream, index) => {
    const position = positions[stream] ?? 0;
    positions[stream] = position + 1;
    const stored = streams[position] ?? 0;
    return (module[index] = stream === locals ? coder.decode(stored) : stored);
  });
  return module;
}
