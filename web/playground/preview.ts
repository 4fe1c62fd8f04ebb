import { MoteError, Player, type Problem, type TextSource } from "../src/index.ts";
import { fromBase64 } from "./base64.ts";
import { catalog } from "./catalog.ts";
import { byId } from "./dom.ts";
import { Params } from "./params.ts";
import { effectFile, modulesOf, type Project } from "./project.ts";
import { followStats } from "./stats.ts";
import { connectTransport } from "./transport.ts";

const typingMilliseconds = 250;
const textures = Object.fromEntries(Object.entries(catalog.textures).map(([file, png]) => [file, fromBase64(png)]));

/** With `files` given, nothing that the text names is ever fetched. */
function sourceOf(project: Project): TextSource {
  return {
    name: effectFile(project),
    text: project.text,
    files: { ...textures, ...catalog.meshes, ...modulesOf(project) },
  };
}

const problemsIn = (error: unknown) => (error instanceof MoteError ? error : new MoteError(String(error))).problems;

/** Hides the picture behind a message; with none, shows it. */
function cover(title = "", detail = ""): void {
  byId("cover", HTMLElement).hidden = title === "";
  byId("cover-title", HTMLElement).textContent = title;
  byId("cover-detail", HTMLElement).textContent = detail;
  byId("transport", HTMLFieldSetElement).disabled = title !== "";
}

/** The live picture. It plays the latest version that was good, and skips any that are overtaken while it compiles. */
export class Preview {
  readonly #checked: (problems: Problem[]) => void;
  readonly #parts = this.#start();
  #latest: Project | undefined;
  #isNewEffect = true;
  #opened = 0;
  #work = Promise.resolve();
  #timer: number | undefined;

  constructor(checked: (problems: Problem[]) => void) {
    this.#checked = checked;
  }

  open(project: Project): void {
    this.#isNewEffect = true;
    this.#opened += 1;
    this.#checked([]);
    this.#showAfter(0, project);
  }

  edit(project: Project): void {
    this.#showAfter(typingMilliseconds, project);
  }

  async #start(): Promise<{ player: Player; params: Params } | undefined> {
    let player: Player;
    try {
      player = await Player.create(byId("canvas", HTMLCanvasElement));
    } catch (error) {
      cover(`No picture: ${(error as Error).message}.`, "You can still edit, download and share effects.");
      return undefined;
    }
    player.addEventListener("error", (event) => {
      this.#isNewEffect = true;
      cover(`Stopped: ${(event as ErrorEvent).message}`, "Edit the effect, or choose another, to start again.");
    });
    cover("Nothing is playing", "Choose an effect from the gallery, or write one.");
    connectTransport(player);
    void followStats(player);
    return { player, params: new Params(player) };
  }

  #showAfter(milliseconds: number, project: Project): void {
    this.#latest = project;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#work = this.#work.then(() => this.#show(project));
    }, milliseconds);
  }

  async #show(project: Project): Promise<void> {
    const parts = await this.#parts;
    if (!parts || project !== this.#latest) return;
    const { player, params } = parts;
    const opened = this.#opened;
    let problems: Problem[] = [];
    try {
      if (this.#isNewEffect) {
        cover("Compiling…");
        params.clear();
        await player.load(sourceOf(project));
      } else await player.reload(sourceOf(project));
      if (opened !== this.#opened) return;
      this.#isNewEffect = false;
      params.show(project.text);
      cover();
    } catch (error) {
      problems = problemsIn(error);
      if (this.#isNewEffect) cover("This effect has a problem", "It will play as soon as that is fixed.");
    }
    if (project !== this.#latest) return;
    byId("stale", HTMLElement).hidden = problems.length === 0;
    this.#checked(problems);
  }
}
