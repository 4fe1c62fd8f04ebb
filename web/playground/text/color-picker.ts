import { make } from "../dom.ts";
import type { ColorLiteral, PickerColor, Rgba } from "../editing.ts";
import { clamp, followDrag, fractionOn } from "./gesture.ts";

const maxStops = 10;

export const cssColor = ([red, green, blue, alpha]: Rgba) => `color(srgb ${red} ${green} ${blue} / ${alpha})`;

/** The hue is in sixths of a turn. */
function toHsv([red, green, blue]: Rgba): [number, number, number] {
  const value = Math.max(red, green, blue);
  const chroma = value - Math.min(red, green, blue);
  let hue = 4 + (red - green) / chroma;
  if (value === green) hue = 2 + (blue - red) / chroma;
  if (value === red) hue = (6 + (green - blue) / chroma) % 6;
  return [hue || 0, chroma / value || 0, value];
}

function fromHsv(hue: number, saturation: number, value: number, alpha: number): Rgba {
  const level = (offset: number) => {
    const sector = (offset + hue) % 6;
    return value * (1 - saturation * clamp(Math.min(sector, 4 - sector)));
  };
  return [level(5), level(3), level(1), alpha];
}

/**
 * Picks a colour with its HDR intensity and perhaps its alpha. `begin` is called when a control is taken hold of, and
 * gives what is to hear of the changes.
 */
export function colorPicker({ color, hasAlpha }: ColorLiteral, begin: () => (color: PickerColor) => void): HTMLElement {
  const hsv = toHsv(color.levels);
  let [, saturation, value] = hsv;
  let changed = begin();
  const square = make("div", { className: "saturation-value" });
  const slider = (label: string, max: number, initial: number) =>
    make("input", {
      type: "range",
      className: label.toLowerCase(),
      ariaLabel: label,
      min: "0",
      max: String(max),
      step: "any",
      value: String(initial),
    });
  const hue = slider("Hue", 6, hsv[0]);
  const alpha = slider("Alpha", 1, color.levels[3]);
  const stops = slider("Intensity", Math.max(maxStops, Math.log2(color.intensity)), Math.log2(color.intensity));
  const [alphaText, intensityText] = [make("output", {}), make("output", {})];

  const show = (): PickerColor => {
    const intensity = Number((2 ** stops.valueAsNumber).toPrecision(3));
    square.style.backgroundColor = cssColor(fromHsv(hue.valueAsNumber, 1, 1, 1));
    square.style.setProperty("--x", `${100 * saturation}%`);
    square.style.setProperty("--y", `${100 * (1 - value)}%`);
    for (const input of [alpha, stops])
      input.style.setProperty("--filled", `${(100 * input.valueAsNumber) / Number(input.max)}%`);
    alphaText.value = alpha.valueAsNumber.toFixed(2);
    intensityText.value = `× ${intensity}`;
    return { levels: fromHsv(hue.valueAsNumber, saturation, value, Number(alphaText.value)), intensity };
  };
  const pick = (event: PointerEvent) => {
    const [across, down] = fractionOn(square, event);
    [saturation, value] = [clamp(across), clamp(1 - down)];
    changed(show());
  };
  square.onpointerdown = (event) => {
    changed = begin();
    pick(event);
    followDrag(event, pick);
  };
  for (const input of [hue, alpha, stops]) {
    input.oninput = () => changed(show());
    input.onchange = () => (changed = begin());
  }
  show();
  const rows = [make("label", { title: "HDR: multiplies the light" }, "Intensity", stops, intensityText)];
  if (hasAlpha) rows.unshift(make("label", {}, "Alpha", alpha, alphaText));
  return make("div", { className: "color-picker" }, square, hue, ...rows);
}
