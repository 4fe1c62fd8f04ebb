// Stream splitting: the opcodes of a WebAssembly module and each kind of their immediates are stored apart, which makes
// its code 11% smaller under LZMA. Any bytes survive the round trip, so the instructions need not be parsed exactly.

const [tail, head, opcodes, localGets, localSets, labels, offsets, longs, floats] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** A 32-bit constant goes in this stream plus the next opcode, which tells a stack offset from a mask or an address. */
const constants = 9;

// Two opcodes that WebAssembly does not have. Marking a function's end costs far less than storing its size.
const escape = 0xf0;
const endOfFunction = 0xf1;

/** An LEB128 number, unless it has a `size` in bytes. */
interface Immediate {
  stream: number;
  size?: number;
}

const immediatesOf = Array.from({ length: 256 }, (_, opcode): Immediate[] => {
  if (opcode === escape) return [{ stream: opcodes, size: 1 }];
  if (opcode === 0x0c || opcode === 0x0d) return [{ stream: labels }];
  // A call, whose immediate could pass for one of these opcodes.
  if (opcode === 0x10) return [{ stream: opcodes }];
  if (opcode === 0x20) return [{ stream: localGets }];
  if (opcode === 0x21 || opcode === 0x22) return [{ stream: localSets }];
  // A load or a store. Its alignment follows from its opcode.
  if (opcode >= 0x28 && opcode <= 0x3e) return [{ stream: opcodes }, { stream: offsets }];
  if (opcode === 0x41) return [{ stream: constants }];
  if (opcode === 0x42) return [{ stream: longs }];
  if (opcode === 0x43 || opcode === 0x44) return [{ stream: floats, size: opcode === 0x43 ? 4 : 8 }];
  return [];
});

const isLocal = (stream: number) => stream === localGets || stream === localSets;
const allBytes = new Uint8Array(256).map((_, index) => index);

/** A local is named by how many others its function has used since. */
class MoveToFrontCoder {
  readonly #bytes = allBytes.slice();

  decode(rank: number): number {
    const byte = this.#bytes[rank] ?? 0;
    // Most ranks are too small to repay a call to copyWithin.
    for (; rank > 0; rank--) this.#bytes[rank] = this.#bytes[rank - 1] ?? 0;
    return (this.#bytes[0] = byte);
  }

  encode(byte: number): number {
    const rank = this.#bytes.indexOf(byte);
    this.decode(rank);
    return rank;
  }
}

interface Instruction {
  opcode: number;
  immediates: { stream: number; bytes: Uint8Array }[];
}

function parseInstructions(body: Uint8Array): Instruction[] {
  const instructions: Instruction[] = [];
  for (let at = 0; at < body.length;) {
    const opcode = body[at] ?? 0;
    let end = at + 1;
    const immediates = (immediatesOf[opcode] ?? []).map(({ stream, size }) => {
      const start = end;
      if (size) end += size;
      else while ((body[end++] ?? 0) >= 0x80);
      return { stream, bytes: body.subarray(start, end) };
    });
    if (end > body.length || opcode === escape || opcode === endOfFunction) {
      instructions.push({ opcode: escape, immediates: [{ stream: opcodes, bytes: body.subarray(at, ++at) }] });
    } else {
      instructions.push({ opcode, immediates });
      at = end;
    }
  }
  return [...instructions, { opcode: endOfFunction, immediates: [] }];
}

/** The module is `before`, each of its functions' `bodies` behind its size, and `after`. */
export function splitStreams(before: Uint8Array, bodies: Uint8Array[], after: Uint8Array): number[][] {
  const streams = Array.from({ length: constants + 256 }, (): number[] => []);
  streams[head] = [...before];
  streams[tail] = [...after];
  for (const instructions of bodies.map(parseInstructions)) {
    const coder = new MoveToFrontCoder();
    instructions.forEach(({ opcode, immediates }, index) => {
      streams[opcodes]?.push(opcode);
      for (const { stream, bytes } of immediates) {
        const context = stream === constants ? (instructions[index + 1]?.opcode ?? 0) : 0;
        for (const byte of bytes) streams[stream + context]?.push(isLocal(stream) ? coder.encode(byte) : byte);
      }
    });
  }
  return streams;
}

const toLeb128 = (value: number): number[] => (value < 0x80 ? [value] : [value | 0x80, ...toLeb128(value >> 7)]);

/** `streams` are end to end, and have these `lengths`. The module has `size` bytes. */
export function joinStreams(streams: Uint8Array, lengths: number[], size: number): Uint8Array<ArrayBuffer> {
  let total = 0;
  const positions = lengths.map((length) => (total += length) - length);
  const module = new Uint8Array(size);
  let end = 0;

  function peek(stream: number): number {
    return streams[positions[stream] ?? 0] ?? 0;
  }

  function take(stream: number): number {
    const byte = peek(stream);
    positions[stream] = (positions[stream] ?? 0) + 1;
    return byte;
  }

  function copyStream(stream: number): void {
    module.set(streams.subarray(positions[stream]).subarray(0, lengths[stream]), end);
    end += lengths[stream] ?? 0;
  }

  function copyFunction(): void {
    const start = end;
    const coder = new MoveToFrontCoder();
    for (let opcode; (opcode = take(opcodes)) !== endOfFunction;) {
      if (opcode !== escape) module[end++] = opcode;
      for (const { stream, size } of immediatesOf[opcode] ?? []) {
        const source = stream === constants ? stream + peek(opcodes) : stream;
        for (let count = 0, byte = 0x80; size ? count < size : byte >= 0x80; count++)
          module[end++] = byte = isLocal(stream) ? coder.decode(take(source)) : take(source);
      }
    }
    const prefix = toLeb128(end - start);
    module.copyWithin(start + prefix.length, start, end).set(prefix, start);
    end += prefix.length;
  }

  copyStream(head);
  while (end < size - (lengths[tail] ?? 0)) copyFunction();
  copyStream(tail);
  return module;
}
