import type { Player } from "../../src/index.ts";
import { movedCamera } from "../camera.ts";
import { byId } from "../dom.ts";
import { saveFile } from "../files/download.ts";
import { notify } from "../notice.ts";
import type { Project } from "../project/project.ts";
import { capture, type CaptureOptions } from "./capture.ts";

// What compute drawing can sum within WebGPU's default limits.
const maxPixels = 3840 * 2160;
const maxVideoSide = 4096;

const input = (name: string) => byId(`capture-${name}`, HTMLInputElement);

/** The dialog that saves a picture or a video. */
export class CaptureDialog {
  readonly #dialog = byId("capture", HTMLDialogElement);
  readonly #form = byId("capture-form", HTMLFormElement);
  readonly #size = byId("capture-size", HTMLSelectElement);
  readonly #failure = byId("capture-failure", HTMLElement);
  readonly #canvas = byId("canvas", HTMLCanvasElement);
  #running: AbortController | undefined;

  constructor() {
    this.#size.onchange = () => this.#applySize();
    for (const side of ["width", "height"]) input(side).oninput = () => (this.#size.value = "custom");
    for (const kind of ["picture", "video"]) input(kind).onchange = () => this.#showFields();
    byId("capture-cancel", HTMLButtonElement).onclick = this.#dialog.onclose = () => this.#running?.abort();
  }

  /** The preview is paused meanwhile, which leaves the GPU to the capture. */
  open(project: Project, player: Player | undefined): void {
    if (!player) {
      notify("A picture or a video needs WebGPU. Download the effect, and use mote render or another browser.");
      return;
    }
    if (!player.paused) this.#dialog.addEventListener("close", () => player.play(), { once: true });
    player.pause();
    input("time").value = player.time.toFixed(2);
    this.#failure.textContent = "";
    this.#applySize();
    this.#showFields();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#running) void this.#save(project, movedCamera(player));
    };
    this.#dialog.showModal();
  }

  /** A disabled field is hidden, and is not validated. */
  #showFields(): void {
    const isVideo = input("video").checked;
    byId("picture-fields", HTMLFieldSetElement).disabled = isVideo;
    byId("video-fields", HTMLFieldSetElement).disabled = !isVideo;
    for (const side of ["width", "height"])
      // H.264 takes only even sizes.
      Object.assign(input(side), isVideo ? { step: 2, max: maxVideoSide } : { step: 1, max: 2 * maxVideoSide });
  }

  #applySize(): void {
    if (this.#size.value === "custom") return;
    const aspect = this.#canvas.clientWidth / Math.max(this.#canvas.clientHeight, 1);
    const [width = 0, height = 0] =
      this.#size.value === "preview"
        ? [1920 * Math.min(aspect, 1), 1920 / Math.max(aspect, 1)]
        : this.#size.value.split("x").map(Number);
    input("width").valueAsNumber = 2 * Math.round(width / 2);
    input("height").valueAsNumber = 2 * Math.round(height / 2);
  }

  #readForm(): Omit<CaptureOptions, "project" | "signal" | "onProgress"> {
    const number = (name: string) => input(name).valueAsNumber;
    const [width, height] = [number("width"), number("height")];
    if (width * height > maxPixels) throw new Error("It can have at most as many pixels as 3840 × 2160.");
    const isVideo = input("video").checked;
    return {
      width,
      height,
      viewportHeight: Math.max(this.#canvas.clientHeight, 1),
      transparent: !isVideo && input("transparent").checked,
      start: number(isVideo ? "start" : "time"),
      video: isVideo ? { duration: number("duration"), frameRate: number("rate") } : undefined,
    };
  }

  async #save(project: Project, camera: CaptureOptions["camera"]): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    const onProgress = (label: string, fraction: number) => {
      byId("capture-label", HTMLElement).textContent = label;
      byId("capture-progress", HTMLProgressElement).value = fraction;
    };
    this.#failure.textContent = "";
    onProgress("Compiling…", 0);
    this.#showRunning(true);
    try {
      const file = await capture({ ...this.#readForm(), project, camera, signal, onProgress });
      signal.throwIfAborted();
      saveFile(`${project.name}.${file.type.slice(file.type.indexOf("/") + 1)}`, file);
      this.#dialog.close();
    } catch (error) {
      if (!signal.aborted) this.#failure.textContent = (error as Error).message;
    }
    this.#running = undefined;
    this.#showRunning(false);
  }

  #showRunning(isRunning: boolean): void {
    byId("capture-fields", HTMLFieldSetElement).disabled = isRunning;
    byId("capture-running", HTMLElement).hidden = !isRunning;
    byId("capture-save", HTMLButtonElement).hidden = isRunning;
    byId(isRunning ? "capture-cancel" : "capture-save", HTMLButtonElement).focus();
  }
}
