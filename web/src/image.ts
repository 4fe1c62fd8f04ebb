// Decodes image files to the same pixels as the native programs do.
import { decodePng, isPng, type Pixels } from "./png.ts";

const maxImageSide = 4096;
const startOfScan = 0xda;

function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > maxImageSide) throw new Error(`an image's sides are limited to ${maxImageSide}`);
}

/** Some tools leave bytes between a JPEG's header segments. libjpeg skips them, but a browser may refuse the file. */
function withoutStrayBytes(jpeg: Uint8Array<ArrayBuffer>): Blob {
  const kept = [jpeg.subarray(0, 2)];
  let at = 2;
  while (at + 4 <= jpeg.length) {
    const [prefix, marker = 0, high = 0, low = 0] = jpeg.subarray(at, at + 4);
    // Restart markers, and those below 0xC0, begin no segment.
    if (prefix !== 0xff || marker === 0xff || marker < 0xc0 || (marker & 0xf8) === 0xd0) at += 1;
    else if (marker === startOfScan) break;
    else kept.push(jpeg.subarray(at, (at += 2 + 256 * high + low)));
  }
  return new Blob([...kept, jpeg.subarray(at)]);
}

/** Exact for opaque pixels only, since a canvas premultiplies alpha. */
async function decodeWithCanvas(blob: Blob): Promise<Pixels> {
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
  const { width, height } = bitmap;
  try {
    checkSize(width, height);
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context?.drawImage(bitmap, 0, 0);
    return {
      width,
      height,
      bytes: new Uint8Array(context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0)),
    };
  } finally {
    bitmap.close();
  }
}

export async function decodeImage(blob: Blob): Promise<Pixels> {
  const file = new Uint8Array(await blob.arrayBuffer());
  if (isPng(file)) return decodePng(file, checkSize);
  return decodeWithCanvas(file[0] === 0xff && file[1] === 0xd8 ? withoutStrayBytes(file) : blob);
}
