// Edits that a pointer makes to the text.
import { history, isolateHistory } from "@codemirror/commands";
import { Annotation, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { notifyFailure } from "../notice.ts";

const byGesture = Annotation.define<boolean>();

export const isGesture = (transaction: Transaction) => transaction.annotation(byGesture) === true;

/** An undo history in which a whole gesture is one step. */
export const gestureHistory = history({
  joinToEvent: (transaction, isAdjacent) => isAdjacent || isGesture(transaction),
});

/** Only what differs, so that the cursor and the scroll position stay. */
export function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from += 1;
  let kept = 0;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept += 1;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

export type Gesture = (edit: (text: string) => string) => void;

export function startGesture(view: EditorView): Gesture {
  const time = Date.now();
  let isFirst = true;
  return (edit) => {
    const before = view.state.doc.toString();
    let after: string;
    try {
      after = edit(before);
    } catch (error) {
      notifyFailure(error);
      return;
    }
    if (after === before) return;
    const annotations = [
      byGesture.of(true),
      Transaction.time.of(time),
      ...(isFirst ? [isolateHistory.of("before")] : []),
    ];
    isFirst = false;
    view.dispatch({ changes: changeBetween(before, after), annotations });
  };
}

/** Calls `moved` until the pointer that was pressed is released. */
export function followDrag(pressed: PointerEvent, moved: (event: PointerEvent) => void, ended?: () => void): void {
  const drag = new AbortController();
  const listen = (type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) =>
    addEventListener(type, (event) => event.pointerId === pressed.pointerId && listener(event), {
      signal: drag.signal,
    });
  listen("pointermove", moved);
  for (const type of ["pointerup", "pointercancel"] as const) {
    listen(type, () => {
      drag.abort();
      ended?.();
    });
  }
}

/** Where a pointer is on an element, from 0 to 1 across and down. */
export function fractionOn(element: Element, { clientX, clientY }: MouseEvent): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

export const clamp = (number: number, min = 0, max = 1) => Math.min(Math.max(number, min), max);
