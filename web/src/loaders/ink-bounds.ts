/** How far the ink of centred lines goes from the middle of the first one's baseline. */
export function inkBounds(context: OffscreenCanvasRenderingContext2D, lines: string[], lineHeight: number) {
  let [side, above, below] = [0, 0, 0];
  for (const [index, line] of lines.entries()) {
    const ink = context.measureText(line);
    side = Math.max(side, ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight);
    above = Math.max(above, ink.actualBoundingBoxAscent - index * lineHeight);
    below = Math.max(below, ink.actualBoundingBoxDescent + index * lineHeight);
  }
  return { side, above, below };
}
