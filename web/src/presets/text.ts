// The text is drawn as an image, so it can use the page's fonts, and never becomes part of an effect file.
import { inkBounds } from "../loaders/ink-bounds.ts";
import { isPage } from "./layer.ts";
import { pictured } from "./picture.ts";

export interface TextContent {
  /** Each line is centred. By default the target's own text, which is hidden while the particles stand in for it. */
  text?: string | undefined;
  /** A CSS font family. By default, the target's. */
  font?: string | undefined;
  /** A CSS font weight: 700 by default. */
  weight?: number | undefined;
}

const pixelsPerEm = 200;
const lineHeight = 1.15 * pixelsPerEm;
const longestSide = 2048;

function hideOwnText({ text }: TextContent, { style }: HTMLElement, stopped: AbortSignal): void {
  if (text !== undefined) return;
  const property = "-webkit-text-fill-color";
  const before = style.getPropertyValue(property);
  style.setProperty(property, "transparent");
  stopped.addEventListener("abort", () => style.setProperty(property, before));
}

async function imageOf(content: TextContent, target: HTMLElement): Promise<Blob> {
  const { text = isPage(target) ? "" : target.innerText, font, weight = 700 } = content;
  if (typeof text !== "string" || text.trim() === "") throw new Error("text needs a `text`, or a target that has some");
  const style = {
    font: `${weight} ${pixelsPerEm}px ${font ?? getComputedStyle(target).fontFamily}`,
    textAlign: "center",
    direction: getComputedStyle(target).direction,
    fillStyle: "#fff",
  };
  // If a web font cannot be fetched, the next in the list is used, as on the page.
  await document.fonts.load(style.font, text).catch(() => undefined);
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("text needs a 2D canvas");

  const lines = text.split(/\r\n?|\n/);
  Object.assign(context, style);
  const { side, above, below } = inkBounds(context, lines, lineHeight);
  const scale = Math.min(longestSide / Math.max(2 * side, above + below), 1);
  Object.assign(canvas, { width: 2 * side * scale + 2, height: (above + below) * scale + 2 });
  // Resizing resets the context.
  Object.assign(context, style).setTransform(scale, 0, 0, scale, canvas.width / 2, 1 + above * scale);
  for (const [index, line] of lines.entries()) context.fillText(line, 0, index * lineHeight);
  return canvas.convertToBlob();
}

/** Text made of particles, which scatter from the pointer, and flow into the new text when it is changed. */
export const text = /* @__PURE__ */ pictured<TextContent>({
  name: "text",
  colors: ["#ff8a1f", "#ff3d81", "#9061ff", "#1fa9ff"],
  sample: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">
    <text x="150" y="85" font-family="sans-serif" font-size="100" font-weight="700" text-anchor="middle">Hello</text>
  </svg>`,
  keys: ["text", "font", "weight"],
  imageOf,
  started: hideOwnText,
});
