// CSS colours, as the params that modules/palette.wgsl reads.
import { report } from "./core.ts";

export const paletteSize = 8;

type Rgba = [number, number, number, number];

/** `color1` to `color8` are sRGB from 0 to 1, or hex with alpha. `colors` is how many of them are in use. */
export type PaletteParams = { colors: number } & Record<`color${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`, string | Rgba>;

let context: OffscreenCanvasRenderingContext2D | null | undefined;

/** The browser does the parsing, so every CSS syntax works. */
function parseColor(color: string): Rgba | undefined {
  context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return undefined;
  // What is not a colour is ignored, and leaves the gradient.
  context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = color;
  const style: unknown = context.fillStyle;
  if (typeof style !== "string") return undefined;
  // An sRGB colour is read from its text, which is exact at any alpha, and which privacy settings add no noise to.
  if (style.startsWith("#")) return [...[1, 3, 5].map((at) => parseInt(style.slice(at, at + 2), 16) / 255), 1] as Rgba;
  if (style.startsWith("rgba("))
    return style
      .slice(5, -1)
      .split(",")
      .map((level, i) => Number(level) / (i < 3 ? 255 : 1)) as Rgba;
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  return Array.from(context.getImageData(0, 0, 1, 1).data, (level) => level / 255) as Rgba;
}

/** Empty if there is no valid colour, which leaves the preset's own. */
export function paletteOf(colors: string | readonly string[] = []): Partial<PaletteParams> {
  const parsed = [colors].flat().flatMap((color) => {
    const rgba = parseColor(color);
    if (!rgba) report(`${JSON.stringify(color)} is not a CSS colour`);
    return rgba ? [rgba] : [];
  });
  if (parsed.length > paletteSize) report(`a preset takes at most ${paletteSize} colours`);
  const entries = parsed.slice(0, paletteSize).map((rgba, i) => [`color${i + 1}`, rgba] as const);
  return entries.length > 0 ? { colors: entries.length, ...Object.fromEntries(entries) } : {};
}
