import { byId, make } from "./dom.ts";

const durationMilliseconds = 8000;
const notice = byId("notice", HTMLElement);
let timer: number | undefined;

export function dismissNotice(): void {
  notice.replaceChildren();
}

/** A notice with an action stays until that is taken, or for twice as long. */
export function notify(message: string, action?: { label: string; run: () => void }): void {
  notice.replaceChildren(message);
  if (action) {
    const onclick = () => {
      dismissNotice();
      action.run();
    };
    notice.append(make("button", { onclick }, action.label));
  }
  clearTimeout(timer);
  timer = window.setTimeout(dismissNotice, durationMilliseconds * (action ? 2 : 1));
}

export function notifyFailure(error: unknown): void {
  notify((error as Error).message);
}
