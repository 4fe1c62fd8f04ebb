// Shapes and rasterises text on a 2D canvas, which does bidirectional text and font fallback too.
import { createContext, maxImageSide, readPixels } from "./canvas.ts";
import { inkBounds } from "./ink-bounds.ts";
import type { Pixels } from "./png.ts";

export interface TextImage extends Pixels {
  pixelsPerEm: number;
}

const amplePixelsPerEm = 256;
const margin = 2;
/** A line's direction is that of its first letter. */
const rightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** Ubuntu, as in the native programs, with a chunk for each script. */
const ubuntu = [
  [/^/, () => import("./ubuntu/latin.ts")],
  [/[\u0100-\u02ff\u1e00-\u1eff\u2020\u20a0-\u20ab\u20ad-\u20c0\u2113]/, () => import("./ubuntu/latin-extended.ts")],
  [/[\p{sc=Cyrillic}№]/u, () => import("./ubuntu/cyrillic.ts")],
  [/\p{sc=Greek}/u, () => import("./ubuntu/greek.ts")],
] as const;

async function defaultFont(text: string): Promise<Uint8Array<ArrayBuffer>[]> {
  const chunks = ubuntu.filter(([letters]) => letters.test(text)).map(([, load]) => load());
  return (await Promise.all(chunks)).flatMap(({ subsets }) => subsets);
}

function measure(context: OffscreenCanvasRenderingContext2D, lines: string[]) {
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText("");
  const lineHeight = fontBoundingBoxAscent + fontBoundingBoxDescent;
  return { ...inkBounds(context, lines, lineHeight), lineHeight };
}

function rasterise(lines: string[], families: string[]): TextImage {
  const style = {
    font: `${amplePixelsPerEm}px ${families.join()}, sans-serif`,
    textAlign: "center",
    fillStyle: "#fff",
  };
  const { side, above, below, lineHeight } = measure(Object.assign(createContext(1, 1), style), lines);
  const scale = Math.min((maxImageSide - 2 * margin - 1) / Math.max(2 * side, above + below), 1);
  const [width, height] = [Math.ceil(2 * side * scale) + 2 * margin, Math.ceil((above + below) * scale) + 2 * margin];
  const context = Object.assign(createContext(width, height), style);
  context.setTransform(scale, 0, 0, scale, width / 2, margin + above * scale);
  for (const [index, line] of lines.entries()) {
    context.direction = rightToLeft.test(line) ? "rtl" : "ltr";
    context.fillText(line, 0, index * lineHeight);
  }
  return { ...readPixels(context), pixelsPerEm: amplePixelsPerEm * scale };
}

/** Letters that the font lacks come from the browser's own fonts. */
export async function renderText(text: string, font: Uint8Array<ArrayBuffer> | undefined): Promise<TextImage> {
  const files = font ? [font] : await defaultFont(text);
  const faces = await Promise.all(files.map((file, index) => new FontFace(`mote-text-${index}`, file).load())).catch(
    (cause: unknown) => {
      throw new Error("it is damaged, or it is not a TrueType, OpenType or WOFF font", { cause });
    },
  );
  // A canvas finds fonts only through the document. They are gone again before any other script runs.
  for (const face of faces) document.fonts.add(face);
  try {
    return rasterise(
      text.split(/\r\n?|\n/),
      faces.map(({ family }) => family),
    );
  } finally {
    for (const face of faces) document.fonts.delete(face);
  }
}
