import { MoteError, Player, type Problem, type TextSource } from "../src/index.ts";
import { fromBase64 } from "./base64.ts";
import { catalog } from "./catalog.ts";
import { byId } from "./dom.ts";
import { Params } from "./params.ts";
import { effectFile, modulesOf, type Project } from "./project.ts";
import { pollStats } from "./stats.ts";
import { connectTransport } from "./transport.ts";

const debounceMilliseconds = 250;
const assets = Object.fromEntries(
  Object.entries({ ...catalog.images, ...catalog.models, ...catalog.fonts }).map(([file, base64]) => [
    file,
    fromBase64(base64),
  ]),
);

/** With `files` given, nothing that the text names is ever fetched. */
function sourceOf(project: Project): TextSource {
  return {
    name: effectFile(project),
    text: project.text,
    files: { ...assets, ...modulesOf(project) },
  };
}

const problemsOf = (error: unknown) => (error instanceof MoteError ? error : new MoteError(String(error))).problems;

/** Covers the canvas with a message, or uncovers it if there is none. */
function setOverlay(title = "", detail = ""): void {
  byId("cover", HTMLElement).hidden = title === "";
  byId("cover-title", HTMLElement).textContent = title;
  byId("cover-detail", HTMLElement).textContent = detail;
  byId("transport", HTMLFieldSetElement).disabled = title !== "";
}

/** The live preview. It plays the latest valid version, and skips versions that are superseded while it compiles. */
export class Preview {
  readonly #onProblems: (problems: Problem[]) => void;
  readonly #session = this.#start();
  #latest: Project | undefined;
  #isNewEffect = true;
  #generation = 0;
  #queue = Promise.resolve();
  #timer: number | undefined;

  constructor(onProblems: (problems: Problem[]) => void) {
    this.#onProblems = onProblems;
  }

  open(project: Project): void {
    this.#isNewEffect = true;
    this.#generation += 1;
    this.#onProblems([]);
    this.#showAfter(0, project);
  }

  edit(project: Project): void {
    this.#showAfter(debounceMilliseconds, project);
  }

  async #start(): Promise<{ player: Player; params: Params } | undefined> {
    let player: Player;
    try {
      player = await Player.create(byId("canvas", HTMLCanvasElement));
    } catch (error) {
      setOverlay(`No preview: ${(error as Error).message}.`, "You can still edit, download and share effects.");
      return undefined;
    }
    player.addEventListener("error", (event) => {
      this.#isNewEffect = true;
      setOverlay(`Stopped: ${(event as ErrorEvent).message}`, "Edit the effect, or choose another, to start again.");
    });
    setOverlay("Nothing is playing", "Choose an effect from the gallery, or write one.");
    connectTransport(player);
    void pollStats(player);
    return { player, params: new Params(player) };
  }

  #showAfter(milliseconds: number, project: Project): void {
    this.#latest = project;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#queue = this.#queue.then(() => this.#show(project));
    }, milliseconds);
  }

  async #show(project: Project): Promise<void> {
    const session = await this.#session;
    if (!session || project !== this.#latest) return;
    const { player, params } = session;
    const generation = this.#generation;
    let problems: Problem[] = [];
    try {
      if (this.#isNewEffect) {
        setOverlay("Compiling…");
        params.clear();
        await player.load(sourceOf(project));
      } else await player.reload(sourceOf(project));
      if (generation !== this.#generation) return;
      this.#isNewEffect = false;
      params.show(project.text);
      setOverlay();
    } catch (error) {
      problems = problemsOf(error);
      if (this.#isNewEffect) setOverlay("This effect has a problem", "It will play as soon as that is fixed.");
    }
    if (project !== this.#latest) return;
    byId("stale", HTMLElement).hidden = problems.length === 0;
    this.#onProblems(problems);
  }
}
