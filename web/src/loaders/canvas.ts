// Pixels from the browser's 2D canvas. They are exact only where they are opaque, since it premultiplies alpha.
import type { Pixels } from "./png.ts";

export const maxImageSide = 4096;

export function createContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no room for another canvas");
  return context;
}

export function readPixels(context: OffscreenCanvasRenderingContext2D): Pixels {
  const { width, height } = context.canvas;
  return { width, height, bytes: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}
