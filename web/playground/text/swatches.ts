// A swatch before each colour of the text, and a small plot before each curve. A click opens its editor.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { byId, make } from "../dom.ts";
import { curveAt, setColor, type Literal, type Path } from "../editing.ts";
import { colorPicker, cssColor } from "./color-picker.ts";
import { curveEditor, paintCurve } from "./curve-editor.ts";
import { clamp, startGesture } from "./gesture.ts";
import { literals } from "./literals.ts";

const margin = 8;

/** Empty unless there is a colour at that path. */
function pickerFor(view: EditorView, path: Path, changed?: () => void): HTMLElement[] {
  const literal = view.state.field(literals).find((each) => each.kind === "color" && each.path.join() === path.join());
  if (literal?.kind !== "color") return [];
  return [
    colorPicker(literal, () => {
      const gesture = startGesture(view);
      return (color) => {
        gesture((text) => setColor(text, path, color));
        changed?.();
      };
    }),
  ];
}

function editorsFor(view: EditorView, { kind, path }: Literal): HTMLElement[] {
  if (kind === "color") return pickerFor(view, path);
  const below = make("div", {});
  const { element, refresh } = curveEditor(view, path, (value) =>
    below.replaceChildren(...pickerFor(view, value, () => refresh())),
  );
  return [element, below];
}

function openPopover(view: EditorView, literal: Literal, swatch: DOMRect): void {
  const popover = byId("value-editor", HTMLElement);
  popover.replaceChildren(...editorsFor(view, literal));
  popover.showPopover();
  const { width, height } = popover.getBoundingClientRect();
  const fitsBelow = swatch.bottom + height + 2 * margin < innerHeight;
  popover.style.left = `${clamp(swatch.left, margin, innerWidth - width - margin)}px`;
  popover.style.top = `${Math.max(fitsBelow ? swatch.bottom + margin : swatch.top - height - margin, margin)}px`;
}

class Swatch extends WidgetType {
  readonly #literal: Literal;
  readonly #key: string;

  constructor(literal: Literal, text: string) {
    super();
    this.#literal = literal;
    this.#key = `${literal.path.join()} ${text.slice(literal.from, literal.to)}`;
  }

  override eq(other: Swatch): boolean {
    return this.#key === other.#key;
  }

  toDOM(view: EditorView): HTMLElement {
    const literal = this.#literal;
    const face = make("span", {});
    if (literal.kind === "color") face.style.background = cssColor(literal.color.levels);
    else paintCurve(face, curveAt(view.state.doc.toString(), literal.path));
    const title = literal.kind === "color" ? "Pick a colour" : "Edit the curve";
    const swatch = make(
      "span",
      { className: `cm-swatch cm-swatch-${literal.kind}`, role: "button", ariaLabel: title, title },
      face,
    );
    // It takes no focus, which on a phone would bring up the keyboard.
    swatch.onmousedown = (event) => event.preventDefault();
    swatch.onclick = () => openPopover(view, literal, swatch.getBoundingClientRect());
    return swatch;
  }
}

export const swatches: Extension = [
  literals,
  EditorView.decorations.compute([literals], (state) => {
    const text = state.doc.toString();
    const shown = state.field(literals).filter(({ kind }) => kind !== "number");
    return Decoration.set(
      shown.map((literal) => Decoration.widget({ widget: new Swatch(literal, text), side: -1 }).range(literal.from)),
      true,
    );
  }),
];
