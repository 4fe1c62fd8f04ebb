// Decodes a raw LZMA stream, as in Igor Pavlov's "LZMA specification", with lc = 4, lp = 0 and pb = 0. It is only for
// the inlined module, so it trusts its input, and is a tenth of the size of an xz decoder.

const probabilityBits = 11;
const certainty = 1 << probabilityBits;
const adaptationShift = 5;

/** Adaptive probabilities that a bit is 0. */
const newModel = (size: number) => new Uint16Array(size).fill(certainty / 2);

class RangeDecoder {
  readonly #input: DataView;
  /** The first byte is always 0, and the next four start the code. */
  #position = 5;
  /** These two are unsigned, but held as signed, since engines compute faster with those. */
  #range = ~0;
  #code: number;

  constructor(input: Uint8Array) {
    this.#input = new DataView(input.buffer, input.byteOffset);
    this.#code = this.#input.getInt32(1);
  }

  /** Divides the range into two parts of these sizes, and keeps the one that the code is in. */
  #split(lower: number, upper: number): number {
    const bit = Number(this.#code >>> 0 >= lower >>> 0);
    this.#code = (this.#code - (lower & -bit)) | 0;
    this.#range = bit ? upper : lower;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#code = (this.#code << 8) | this.#input.getUint8(this.#position++);
    }
    return bit;
  }

  bit(model: Uint16Array, index: number): number {
    const p = model[index] ?? 0;
    const lower = Math.imul(this.#range >>> probabilityBits, p);
    const bit = this.#split(lower, (this.#range - lower) | 0);
    model[index] = bit ? p - (p >> adaptationShift) : p + ((certainty - p) >> adaptationShift);
    return bit;
  }

  /** Bits with no model. */
  direct(bits: number): number {
    let value = 0;
    while (bits-- > 0) value = 2 * value + this.#split(this.#range >>> 1, this.#range >>> 1);
    return value;
  }

  /** From the highest bit down, each in the context of those before it. */
  tree(model: Uint16Array, base: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(model, base + node);
    return node - (1 << bits);
  }

  /** The same from the lowest bit up. */
  reverseTree(model: Uint16Array, base: number, bits: number): number {
    const reversed = this.tree(model, base, bits);
    let value = 0;
    for (let i = 0; i < bits; i++) value = 2 * value + ((reversed >> i) & 1);
    return value;
  }
}

/** After a match, the byte that would have continued it is part of the context, for as long as their bits agree. */
function literalDecoder(coder: RangeDecoder): (previous: number, predicted: number | undefined) => number {
  const model = newModel(16 * 0x300);
  return (previous, predicted) => {
    const base = (previous >> 4) * 0x300;
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const context =
        predicted !== undefined && (0x100 | predicted) >> (shift + 1) === node ? 1 + ((predicted >> shift) & 1) : 0;
      node = 2 * node + coder.bit(model, base + 0x100 * context + node);
    }
    return node & 0xff;
  };
}

function lengthDecoder(coder: RangeDecoder): () => number {
  const choice = newModel(2);
  const model = newModel(16 + 256);
  return () => {
    if (!coder.bit(choice, 0)) return 2 + coder.tree(model, 0, 3);
    return coder.bit(choice, 1) ? 18 + coder.tree(model, 16, 8) : 10 + coder.tree(model, 8, 3);
  };
}

/** A slot gives a distance's magnitude and its two highest bits. A distance of 0 is the byte before. */
function distanceDecoder(coder: RangeDecoder): (length: number) => number {
  const slots = newModel(4 * 64);
  const nearBits = newModel(128);
  const alignBits = newModel(16);
  return (length) => {
    const slot = coder.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + coder.reverseTree(nearBits, base - slot, bits);
    return base + 16 * coder.direct(bits - 4) + coder.reverseTree(alignBits, 0, 4);
  };
}

export function decodeLzma(input: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const coder = new RangeDecoder(input);
  const literal = literalDecoder(coder);
  const matchLength = lengthDecoder(coder);
  const repeatLength = lengthDecoder(coder);
  const newDistance = distanceDecoder(coder);

  /** The kinds of the last few packets. Below 7, the latest was a literal. */
  let state = 0;
  const flag = (model: Uint16Array) => coder.bit(model, state);
  const isMatch = newModel(12);
  const isRepeat = newModel(12);
  const isLong = newModel(12);
  const isOlder = newModel(3 * 12);
  /** The last four, most recent first. */
  const distances = [0, 0, 0, 0];

  function promote(age: number, distance: number): void {
    for (; age > 0; age--) distances[age] = distances[age - 1] ?? 0;
    distances[0] = distance;
  }

  /** Gives the length, and puts the distance first in `distances`. */
  function match(): number {
    const followsLiteral = state < 7;
    if (!flag(isRepeat)) {
      const length = matchLength();
      promote(3, newDistance(length));
      state = followsLiteral ? 7 : 10;
      return length;
    }
    let age = 0;
    while (age < 3 && coder.bit(isOlder, 12 * age + state)) age++;
    promote(age, distances[age] ?? 0);
    const isShort = age === 0 && !flag(isLong);
    state = followsLiteral ? (isShort ? 9 : 8) : 11;
    return isShort ? 1 : repeatLength();
  }

  const output = new Uint8Array(size);
  let end = 0;
  const byteAt = (distance = 0) => output[end - distance - 1] ?? 0;
  const append = (byte: number) => (output[end++] = byte);
  while (end < size) {
    if (flag(isMatch)) {
      for (let length = match(); length > 0; length--) append(byteAt(distances[0]));
    } else {
      append(literal(byteAt(), state < 7 ? undefined : byteAt(distances[0])));
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
    }
  }
  return output;
}
