import { byId } from "./dom.ts";

const durationMilliseconds = 5000;
const notice = byId("notice", HTMLElement);
let timer: number | undefined;

export function notify(message: string): void {
  notice.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => (notice.textContent = ""), durationMilliseconds);
}

export function notifyFailure(error: unknown): void {
  notify((error as Error).message);
}
