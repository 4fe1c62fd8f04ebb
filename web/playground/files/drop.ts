import { byId } from "../dom.ts";
import { notifyFailure } from "../notice.ts";
import { droppedFiles, type Picked } from "./pick.ts";

/** The type of a drag that starts in the list of files. Its data is a path. */
export const pathDragType = "application/x-mote-path";

interface Listener {
  /** Called while something is dragged, and when it is dropped. True if that is over the text. */
  over(event: DragEvent): boolean;
  files(picked: Picked, isOnText: boolean): void;
  path(path: string): void;
}

/** Takes drops anywhere on the page. It captures them, or CodeMirror would paste a file's contents. */
export function acceptDrops(listener: Listener): void {
  const hint = byId("drop-hint", HTMLElement);
  const take = (type: "dragover" | "drop", handle: (transfer: DataTransfer, isOnText: boolean) => void) => {
    const onEvent = (event: DragEvent) => {
      if (!event.dataTransfer?.types.some((each) => each === "Files" || each === pathDragType)) return;
      event.preventDefault();
      event.stopPropagation();
      handle(event.dataTransfer, listener.over(event));
    };
    addEventListener(type, onEvent, { capture: true });
  };
  take("dragover", ({ types }) => (hint.hidden = types.includes(pathDragType)));
  take("drop", (transfer, isOnText) => {
    hint.hidden = true;
    const path = transfer.getData(pathDragType);
    if (!path) droppedFiles(transfer).then((picked) => listener.files(picked, isOnText), notifyFailure);
    else if (isOnText) listener.path(path);
  });
  addEventListener("dragleave", () => (hint.hidden = true));
}
