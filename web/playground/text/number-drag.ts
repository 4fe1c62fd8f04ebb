// Dragging a number in the text: with Alt, or by the handle that appears when it is clicked or tapped.
import { StateField, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import { make } from "../dom.ts";
import type { NumberLiteral, Range } from "../editing.ts";
import { clamp, followDrag, isGesture, startGesture } from "./gesture.ts";
import { literals } from "./literals.ts";

const pixelsPerStep = 3;

/** Not a part of a name or a hex colour. A minus is its sign unless it follows an operand. */
const numberPattern = /(?:(?<![\w)\]]\s*)-)?(?<![\w.#]|#\w*)\d[\d_]*(?:\.\d+)?(?![\d_.]|[a-z]\w|[^\Wfuih])/g;

function numberAt({ doc }: EditorState, position: number): Range | undefined {
  const line = doc.lineAt(position);
  for (const { 0: digits, index } of line.text.matchAll(numberPattern)) {
    const from = line.from + index;
    if (from <= position && position <= from + digits.length) return { from, to: from + digits.length };
  }
  return undefined;
}

function drag(view: EditorView, { from, to }: Range, pressed: PointerEvent): void {
  const original = view.state.doc.toString();
  const written = original.slice(from, to);
  const start = Number(written.replaceAll("_", ""));
  const key = view.state
    .field(literals, false)
    ?.find((each): each is NumberLiteral => each.kind === "number" && each.from === from);
  // In WGSL, an integer may have to stay one.
  const isWhole = key?.isWhole ?? !written.includes(".");
  const power = Math.max(start === 0 ? -2 : Math.floor(Math.log10(Math.abs(start) / 3)) - 1, isWhole ? 0 : -9);
  const decimals = Math.max(-power, written.split(".")[1]?.length ?? 0);
  const gesture = startGesture(view);
  pressed.preventDefault();
  followDrag(pressed, ({ clientX }) => {
    const steps = Math.round((clientX - pressed.clientX) / pixelsPerStep);
    const value = clamp(start + steps * 10 ** power, key?.min ?? -Infinity, key?.max ?? Infinity);
    const rounded = Number(value.toFixed(decimals));
    let digits = rounded === value || rounded > (key?.min ?? -Infinity) ? rounded.toFixed(decimals) : String(value);
    if (written.includes("_")) digits = digits.replace(/(?<!\..*)\B(?=(\d{3})+\b)/g, "_");
    gesture(() => original.slice(0, from) + (steps === 0 ? written : digits) + original.slice(to));
  });
}

function createHandle(view: EditorView) {
  const dom = make("div", { className: "cm-number-handle", title: "Drag to change the number" }, "◂ drag ▸");
  dom.onmousedown = (event) => event.preventDefault();
  dom.onpointerdown = (event) => {
    const range = numberAt(view.state, view.state.field(handle)?.pos ?? 0);
    if (range) drag(view, range, event);
  };
  return { dom };
}

const handle: StateField<Tooltip | null> = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, transaction) {
    if (isGesture(transaction)) return tooltip;
    if (!transaction.docChanged && !transaction.selection) return tooltip;
    const { empty, head } = transaction.state.selection.main;
    const range = empty && transaction.isUserEvent("select.pointer") ? numberAt(transaction.state, head) : undefined;
    return range ? { pos: range.from, above: true, create: createHandle } : null;
  },
  provide: (field) => showTooltip.from(field),
});

export const numberDrag: Extension = [
  handle,
  EditorView.domEventHandlers({
    pointerdown(event, view) {
      const position = event.altKey ? view.posAtCoords({ x: event.clientX, y: event.clientY }) : null;
      const range = position === null ? undefined : numberAt(view.state, position);
      if (range) drag(view, range, event);
      return range !== undefined;
    },
  }),
];
