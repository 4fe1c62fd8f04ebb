// Decodes image files to the same pixels as the native programs do.
import { createContext, maxImageSide, readPixels } from "./canvas.ts";
import { decodePng, isPng, type Pixels } from "./png.ts";
import { isXml, loadSvg } from "./svg.ts";

export { isPng };

/** Of a model's texture, which is downsampled. */
const maxTextureSide = 16384;
const maxTextureBytes = 2 ** 29;
const startOfScan = 0xda;

class TooLargeError extends Error {}

function checkSize(width: number, height: number, limit = maxImageSide): void {
  if (Math.max(width, height) > limit) throw new TooLargeError(`an image's sides are limited to ${limit}`);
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

function pixelsOf(image: ImageBitmap | HTMLImageElement): Pixels {
  const scale = Math.min(maxImageSide / Math.max(image.width, image.height), 1);
  const [width = 1, height = 1] = [image.width, image.height].map((side) => Math.max(Math.round(scale * side), 1));
  const context = createContext(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return readPixels(context);
}

async function decodeInBrowser(file: Uint8Array<ArrayBuffer>, limit: number): Promise<Pixels> {
  const blob = file[0] === 0xff && file[1] === 0xd8 ? withoutStrayBytes(file) : new Blob([file]);
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none", premultiplyAlpha: "none" }).catch(
    (cause: unknown) => {
      throw new Error("it is damaged, or it is not a PNG, JPEG, WebP or SVG", { cause });
    },
  );
  try {
    checkSize(bitmap.width, bitmap.height, limit);
    return pixelsOf(bitmap);
  } finally {
    bitmap.close();
  }
}

/** A file is known by its contents, whatever its name or MIME type. */
export async function decodeImage(file: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  if (isPng(file)) return decodePng(file, checkSize);
  return isXml(file) ? pixelsOf(await loadSvg(file)) : decodeInBrowser(file, maxImageSide);
}

/** One that is too large is downsampled, since the user did not choose its size. */
async function decodeTexture(file: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  try {
    if (isPng(file)) return await decodePng(file, checkSize);
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
  }
  return decodeInBrowser(file, maxTextureSide);
}

/** A model's textures, given as functions that read their files. One at a time, so that the limit holds. */
export async function decodeTextures(files: (() => Promise<Uint8Array<ArrayBuffer>>)[]): Promise<Pixels[]> {
  const textures: Pixels[] = [];
  let size = 0;
  for (const read of files) {
    const texture = await decodeTexture(await read()).catch((cause: unknown) => {
      throw new Error(`one of its textures cannot be read: ${(cause as Error).message}`, { cause });
    });
    if ((size += texture.bytes.length) > maxTextureBytes)
      throw new Error(`its textures are past the limit of ${maxTextureBytes / 2 ** 20} MiB, decoded`);
    textures.push(texture);
  }
  return textures;
}
