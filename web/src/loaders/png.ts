// A PNG decoder that matches the native programs byte for byte. Browsers truncate 16-bit samples, and a canvas
// premultiplies alpha. Samples are used as stored, whatever colour space the file declares.

/** Rows from the top, of 8-bit RGBA with straight alpha. */
export interface Pixels {
  width: number;
  height: number;
  bytes: Uint8Array;
}

type Bytes = Uint8Array<ArrayBuffer>;

interface Chunks {
  IHDR?: Bytes;
  PLTE?: Bytes;
  tRNS?: Bytes;
  IDAT: Bytes[];
}

const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const bytesPerTask = 2 ** 21;
const indexed = 3;
const colorTypes: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [indexed]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

/** An interlace pass: its first column and row, and its strides. */
type Pass = [left: number, top: number, stepX: number, stepY: number];
const notInterlaced: Pass[] = [[0, 0, 1, 1]];
const adam7: Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const crcTable = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

const damaged = (why: string) => new Error(`the PNG is damaged (${why})`);
const viewOf = (bytes: Bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function crc32(bytes: Bytes): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ (crcTable[(crc ^ (bytes[i] ?? 0)) & 255] ?? 0);
  return ~crc >>> 0;
}

function readChunks(file: Bytes): Chunks {
  const view = viewOf(file);
  const chunks: Chunks = { IDAT: [] };
  for (let at = signature.length, end; at + 12 <= file.length; at = end + 4) {
    end = at + 8 + view.getUint32(at);
    const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
    // Nothing after the image data changes the pixels.
    if (end + 4 > file.length || (type !== "IDAT" && chunks.IDAT.length > 0)) break;
    if (type !== "IHDR" && type !== "PLTE" && type !== "tRNS" && type !== "IDAT") continue;
    const data = file.subarray(at + 8, end);
    if (crc32(file.subarray(at + 4, end)) !== view.getUint32(end)) {
      if (type !== "tRNS") throw damaged(`${type}: CRC error`);
    } else if (type === "IDAT") chunks.IDAT.push(data);
    else chunks[type] = data;
  }
  return chunks;
}

/** The first `size` bytes of a zlib stream. */
async function inflate(parts: Bytes[], size: number): Promise<Bytes> {
  const input = new Uint8Array(await new Blob(parts).arrayBuffer());
  let read = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      // Some encoders pad the stream, and an error there would discard the pixels in the same piece. So the last 1024
      // bytes are fed one at a time.
      const length = Math.min(Math.max(input.length - 1024 - read, 1), 2 ** 14);
      if (read < input.length) stream.enqueue(input.subarray(read, (read += length)));
      else stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const output = new Uint8Array(size);
  for (let written = 0; written < size;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) throw damaged("its image data is cut short or corrupt");
    output.set(value.subarray(0, size - written), written);
    written += value.length;
  }
  reader.cancel().catch(() => undefined);
  return output;
}

function paeth(left: number, up: number, upLeft: number): number {
  const toLeft = Math.abs(up - upLeft);
  const toUp = Math.abs(left - upLeft);
  const toUpLeft = Math.abs(left + up - 2 * upLeft);
  return toLeft <= toUp && toLeft <= toUpLeft ? left : toUp <= toUpLeft ? up : upLeft;
}

/** Reverses a scanline filter in place. `stride` is the bytes per pixel, rounded up. */
function unfilter(filter: number, row: Bytes, above: Bytes, stride: number): void {
  if (filter > 4) throw damaged("a row has an unknown filter");
  for (let i = 0; filter > 0 && i < row.length; i++) {
    const left = i < stride ? 0 : (row[i - stride] ?? 0);
    const up = above[i] ?? 0;
    let predicted = filter === 1 ? left : up;
    if (filter === 3) predicted = (left + up) >> 1;
    if (filter === 4) predicted = paeth(left, up, i < stride ? 0 : (above[i - stride] ?? 0));
    row[i] = (row[i] ?? 0) + predicted;
  }
}

function sampleAt(row: Bytes, index: number, depth: number): number {
  if (depth === 16) return ((row[2 * index] ?? 0) << 8) | (row[2 * index + 1] ?? 0);
  const bit = index * depth;
  return ((row[bit >> 3] ?? 0) >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Returns a function that converts pixel `x` of an unfiltered row, and writes it to `rgba` at `at`. */
function pixelWriter({ PLTE, tRNS }: Chunks, colorType: number, channels: number, depth: number, rgba: Uint8Array) {
  if (colorType === indexed) {
    if (!PLTE) throw damaged("it has no palette");
    return (row: Bytes, x: number, at: number) => {
      const index = sampleAt(row, x, depth);
      for (let channel = 0; channel < 3; channel++) rgba[at + channel] = PLTE[3 * index + channel] ?? 0;
      rgba[at + 3] = tRNS?.[index] ?? 255;
    };
  }
  const max = 2 ** depth - 1;
  const to8Bits = Uint8Array.from({ length: max + 1 }, (_, sample) => Math.round((255 * sample) / max));
  const hasAlpha = channels % 2 === 0;
  const colorKey = tRNS?.length === 2 * channels ? tRNS : undefined;
  return (row: Bytes, x: number, at: number) => {
    let isKeyed = colorKey !== undefined;
    for (let channel = 0; channel < 3; channel++) {
      const source = channels < 3 ? 0 : channel;
      const sample = sampleAt(row, x * channels + source, depth);
      if (colorKey && sample !== (sampleAt(colorKey, source, 16) & max)) isKeyed = false;
      rgba[at + channel] = to8Bits[sample] ?? 0;
    }
    rgba[at + 3] = hasAlpha ? (to8Bits[sampleAt(row, (x + 1) * channels - 1, depth)] ?? 0) : isKeyed ? 0 : 255;
  };
}

export const isPng = (file: Bytes): boolean => signature.every((byte, i) => file[i] === byte);

/** `checkSize` can reject the image before its pixels are allocated. */
export async function decodePng(file: Bytes, checkSize: (width: number, height: number) => void): Promise<Pixels> {
  const chunks = readChunks(file);
  if (chunks.IHDR?.length !== 13) throw damaged("it has no header");
  const width = viewOf(chunks.IHDR).getUint32(0);
  const height = viewOf(chunks.IHDR).getUint32(4);
  const [depth = 0, colorType = 0, compression, filtering, interlace = 0] = chunks.IHDR.subarray(8);
  const { channels = 0, depths = [] } = colorTypes[colorType] ?? {};
  if (width * height === 0 || !depths.includes(depth) || compression || filtering || interlace > 1)
    throw damaged("its header is not valid");
  checkSize(width, height);

  const passes = (interlace ? adam7 : notInterlaced)
    .filter(([left, top]) => left < width && top < height)
    .map(([left, top, stepX, stepY]) => {
      const columns = Math.ceil((width - left) / stepX);
      const rows = Math.ceil((height - top) / stepY);
      return { left, top, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * channels * depth) / 8) };
    });
  const size = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (1 + rowBytes), 0);
  const filtered = await inflate(chunks.IDAT, size);

  const bytes = new Uint8Array(4 * width * height);
  const writePixel = pixelWriter(chunks, colorType, channels, depth, bytes);
  let at = 0;
  for (const { left, top, stepX, stepY, columns, rowBytes } of passes) {
    let above = new Uint8Array(rowBytes);
    for (let y = top; y < height; y += stepY, at += 1 + rowBytes) {
      const row = filtered.subarray(at + 1, at + 1 + rowBytes);
      unfilter(filtered[at] ?? 0, row, above, Math.ceil((channels * depth) / 8));
      if (channels === 4 && depth === 8 && stepX === 1) bytes.set(row, 4 * y * width);
      else for (let x = 0; x < columns; x++) writePixel(row, x, 4 * (y * width + left + x * stepX));
      above = row;
      // Yield regularly, or a large image would block the main thread for a second.
      if (at % bytesPerTask > (at + 1 + rowBytes) % bytesPerTask) await new Promise((resume) => setTimeout(resume));
    }
  }
  return { width, height, bytes };
}
