// The pixels that the library is given for an image file.
import assert from "node:assert/strict";
import path from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { build } from "esbuild";
import { PNG } from "pngjs";
import { bundling } from "../scripts/bundling.ts";
import { folder, open, pageTest, root } from "./browser.js";

await build({
  ...bundling,
  entryPoints: [path.join(root, "web/src/source.ts")],
  outfile: path.join(folder, "source.js"),
});

function read(page, files) {
  return page.evaluate(
    async (encoded) => {
      const { Bundle } = await import("./source.js");
      const images = [];
      for (const text of encoded) {
        const image = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
        const bundle = await Bundle.open({ text: "", files: { image } });
        await bundle.add({ path: "image", isImage: true });
        const [{ width, height, bytes, error }] = bundle.describe(false).files;
        images.push(error ?? { width, height, rgba: [...bytes] });
      }
      return images;
    },
    files.map((file) => file.toString("base64")),
  );
}

const words = (...numbers) => Buffer.from(numbers.flatMap((n) => [n >>> 24, n >>> 16, n >>> 8, n]));

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  return Buffer.concat([words(data.length), body, words(crc32(body))]);
}

/** `stream` is the zlib stream of its filtered rows, which goes in two chunks. */
function png({ width, height = 1, depth = 8, colorType = 6, interlace = 0, chunks = [] }, stream) {
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", [...words(width, height), depth, colorType, 0, 0, interlace]),
    ...chunks,
    chunk("IDAT", stream.subarray(0, 5)),
    chunk("IDAT", stream.subarray(5)),
    chunk("IEND", []),
  ]);
}

const oneRow = (...bytes) => deflateSync(Buffer.from([0, ...bytes]));

let state = 1;
const randomBytes = (length) => Array.from({ length }, () => (state = (state * 48271) % 2147483647) % 256);

/** Noise, with each filter in turn. */
function randomPng(width, height, colorType, depth, interlace) {
  const bitsPerPixel = depth * [1, 0, 3, 1, 2, 0, 4][colorType];
  const passes = interlace ? ["0088", "4088", "0448", "2044", "0224", "1022", "0112"] : ["0011"];
  const rows = passes.flatMap((pass) => {
    const [left, top, stepX, stepY] = [...pass].map(Number);
    const bytes = Math.ceil((Math.ceil((width - left) / stepX) * bitsPerPixel) / 8);
    const length = left < width ? Math.ceil((height - top) / stepY) : 0;
    return Array.from({ length }, (_, y) => [(y + 4) % 5, ...randomBytes(bytes)]);
  });
  const palette = [chunk("PLTE", randomBytes(3 << depth)), chunk("tRNS", randomBytes(1 << (depth - 1)))];
  const header = { width, height, depth, colorType, interlace, chunks: colorType === 3 ? palette : [] };
  return png(header, deflateSync(Buffer.from(rows.flat())));
}

pageTest("every kind of PNG reads as another decoder reads it", {}, async (page) => {
  const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  const files = Object.entries(depths).flatMap(([colorType, list]) =>
    list.flatMap((depth) => [
      randomPng(19, 11, Number(colorType), depth, 0),
      randomPng(19, 11, Number(colorType), depth, 1),
      randomPng(3, 2, Number(colorType), depth, 1),
    ]),
  );
  await open(page);
  for (const [index, seen] of (await read(page, files)).entries()) {
    const { width, height, data } = PNG.sync.read(files[index]);
    assert.deepEqual(seen, { width, height, rgba: [...data] }, `file ${index}`);
  }
});

pageTest("a PNG's samples are kept as written", {}, async (page) => {
  const faint = [200, 100, 50, 0, 201, 101, 51, 1];
  const tagged = [chunk("gAMA", words(100000)), chunk("sBIT", [4, 4, 4, 4]), chunk("bKGD", [0, 9, 0, 9, 0, 9])];
  const cases = [
    [png({ width: 2, chunks: tagged }, oneRow(...faint)), faint],
    [png({ width: 2 }, Buffer.concat([oneRow(...faint), Buffer.alloc(9)])), faint],
    [png({ width: 2 }, oneRow(...faint, 1, 2, 3)).subarray(0, -12), faint],
    [png({ width: 1, depth: 16 }, oneRow(0, 128, 0, 129, 255, 0, 1, 255)), [0, 1, 254, 2]],
    [
      png({ width: 2, depth: 16, colorType: 0, chunks: [chunk("tRNS", [9, 9])] }, oneRow(9, 9, 9, 10)),
      [9, 9, 9, 0, 9, 9, 9, 255],
    ],
    [
      png({ width: 2, colorType: 2, chunks: [chunk("tRNS", [0, 1, 0, 2, 0, 3])] }, oneRow(1, 2, 3, 1, 9, 3)),
      [1, 2, 3, 0, 1, 9, 3, 255],
    ],
  ];
  await open(page);
  const seen = await read(
    page,
    cases.map(([file]) => file),
  );
  for (const [index, [, rgba]] of cases.entries()) assert.deepEqual(seen[index].rgba ?? seen[index], rgba);
});

pageTest("a damaged PNG is refused with the reason", {}, async (page) => {
  const pixel = oneRow(1, 2, 3, 4);
  const flipped = png({ width: 1 }, pixel);
  flipped[44] ^= 1;
  const cases = [
    [flipped, /CRC error/],
    [png({ width: 1 }, pixel).subarray(0, 55), /cut short/],
    [png({ width: 1, height: 2 }, pixel), /cut short/],
    [png({ width: 1, depth: 4 }, pixel), /header is not valid/],
    [png({ width: 1, colorType: 3 }, pixel), /no palette/],
    [png({ width: 1 }, deflateSync(Buffer.from([5, 1, 2, 3, 4]))), /unknown filter/],
    [png({ width: 4097 }, pixel), /limited to 4096/],
  ];
  await open(page);
  const seen = await read(
    page,
    cases.map(([file]) => file),
  );
  for (const [index, [, reason]] of cases.entries()) assert.match(seen[index], reason);
});

pageTest("a JPEG is turned upright, and its stray bytes are skipped", {}, async (page) => {
  await open(page);
  const clean = Buffer.from(
    await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(16, 8);
      Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" }).fillRect(0, 0, 8, 8);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 1 })).arrayBuffer())];
    }),
  );
  const insert = (file, at, bytes) => Buffer.concat([file.subarray(0, at), Buffer.from(bytes), file.subarray(at)]);
  const tiff = [...Buffer.from("MM\0*"), ...words(8), 0, 1, 1, 0x12, 0, 3, ...words(1), 0, 6, 0, 0, ...words(0)];
  const turned = insert(clean, 2, [0xff, 0xe1, 0, tiff.length + 8, ...Buffer.from("Exif\0\0"), ...tiff]);
  const places = [2, turned.indexOf("ffdb", "hex"), turned.indexOf("ffda", "hex"), turned.length - 2, turned.length];
  const strays = places.map((at) => insert(turned, at, [0, 1, 2, 0xff, 0]));
  const [upright, ...others] = await read(page, [turned, ...strays]);
  assert.deepEqual([upright.width, upright.height, upright.rgba[4 * 7], upright.rgba[4 * 8 * 15]], [8, 16, 255, 0]);
  for (const [index, seen] of others.entries()) assert.deepEqual(seen, upright, `at byte ${places[index]}`);
});
