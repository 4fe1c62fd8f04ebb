import type { EditorView } from "@codemirror/view";
import { make } from "../dom.ts";
import { addPoint, curveAt, movePoint, removePoint, type Curve, type CurvePoint, type Path } from "../editing.ts";
import { cssColor } from "./color-picker.ts";
import { clamp, followDrag, fractionOn, startGesture } from "./gesture.ts";

const pickRadius = 16;

const mix = (low: number, high: number, fraction: number) => low + (high - low) * fraction;
const unmix = (low: number, high: number, number: number) => (number - low) / (high - low);
const short = (number: number) => Number(number.toPrecision(3));

/** From 0 to 1, across and down the plot. */
function fractionOf({ bounds: [low, high], isGraph }: Curve, { position, value }: CurvePoint): [number, number] {
  return [unmix(low.position, high.position, position), isGraph ? unmix(high.value, low.value, value) : 0.5];
}

/** A gradient, or a graph's area, as a CSS background and a clip path. */
export function paintCurve(element: HTMLElement, curve: Curve): void {
  const { samples, isGradient } = curve;
  const outline = samples.map(([value], index) => {
    const [, down] = fractionOf(curve, { position: 0, value });
    return `${(100 * index) / (samples.length - 1)}% ${100 * down}%`;
  });
  element.style.background = isGradient
    ? `linear-gradient(to right, ${samples.map(cssColor).join()})`
    : "var(--accent)";
  element.style.clipPath = isGradient ? "" : `polygon(0 100%, ${outline.join()}, 100% 100%)`;
}

/** A plot whose points are dragged. Pressing elsewhere adds one. `onSelect` hears of the selected point's value. */
export function curveEditor(
  view: EditorView,
  path: Path,
  onSelect: (value: Path) => void,
): { element: HTMLElement; refresh: () => void } {
  const text = () => view.state.doc.toString();
  let curve = curveAt(text(), path);
  let selected = 0;
  const fill = make("div", { className: "fill" });
  const plot = make("div", { className: curve.isGraph ? "plot graph" : "plot" });
  const caption = make("output", {});
  const remove = make("button", {}, "Remove");

  const show = (bounds?: Curve["bounds"]) => {
    curve = curveAt(text(), path, bounds);
    paintCurve(fill, curve);
    const dots = curve.points.map((point, index) => {
      const [across, down] = fractionOf(curve, point);
      const dot = make("i", { className: index === selected ? "selected" : "" });
      Object.assign(dot.style, { left: `${100 * across}%`, top: `${100 * down}%` });
      return dot;
    });
    plot.replaceChildren(fill, ...dots);
    const { position = 0, value = 0 } = curve.points[selected] ?? {};
    caption.value = curve.isGraph ? `${value} at ${position}` : `At ${position}`;
    remove.disabled = curve.points.length === 1;
  };
  const select = (index: number) => {
    selected = index;
    show();
    onSelect([...path, "curve", String(index), "1"]);
  };
  const pointUnder = (event: PointerEvent): CurvePoint => {
    const [across, down] = fractionOn(plot, event);
    const [low, high] = curve.bounds;
    const position = mix(low.position, high.position, Math.round(100 * clamp(across)) / 100);
    return { position: short(position), value: short(mix(high.value, low.value, Math.round(200 * down) / 200)) };
  };
  const nearestPoint = (event: PointerEvent) => {
    const [across, down] = fractionOn(plot, event);
    const distances = curve.points.map((point) => {
      const [x, y] = fractionOf(curve, point);
      return Math.hypot((x - across) * plot.clientWidth, curve.isGraph ? (y - down) * plot.clientHeight : 0);
    });
    return Math.min(...distances) < pickRadius ? distances.indexOf(Math.min(...distances)) : undefined;
  };

  const frame = make("div", { className: "frame" }, plot);
  frame.onpointerdown = (pressed) => {
    // The dots are replaced as it goes, and a touch would end with the one that it began on.
    frame.setPointerCapture(pressed.pointerId);
    const gesture = startGesture(view);
    let index = nearestPoint(pressed);
    if (index === undefined) {
      gesture((before) => {
        const added = addPoint(before, path, pointUnder(pressed));
        index = added.index;
        return added.text;
      });
    }
    select(index ?? selected);
    // The axes are frozen during a drag, or rescaling would move the point away from the pointer.
    const { bounds } = curve;
    const moved = (event: PointerEvent) => {
      if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 3) return;
      gesture((before) => movePoint(before, path, selected, pointUnder(event)));
      show(bounds);
    };
    followDrag(pressed, moved, show);
  };
  remove.onclick = () => {
    startGesture(view)((before) => removePoint(before, path, selected));
    select(Math.max(selected - 1, 0));
  };
  const element = make("div", { className: "curve-editor" }, frame, make("p", {}, caption, remove));
  select(0);
  return { element, refresh: show };
}
