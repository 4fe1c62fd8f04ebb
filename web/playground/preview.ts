import { MoteError, Player, type Problem } from "../src/index.ts";
import { connectCamera } from "./camera.ts";
import { byId } from "./dom.ts";
import { Params } from "./params.ts";
import { checkProject } from "./project/check.ts";
import { sourceOf, type ParamValues, type Project } from "./project/project.ts";
import { pollStats } from "./stats.ts";
import { connectTransport } from "./transport.ts";

interface Listener {
  problemsFound(problems: Problem[]): void;
  paramsChanged(values: ParamValues): void;
  viewKept(edit: (text: string) => string): void;
}

interface Session {
  player: Player;
  params: Params;
}

const debounceMilliseconds = 250;
const slowMilliseconds = 500;

const isSameSource = (a: Project, b: Project | undefined) =>
  a.text === b?.text && a.name === b.name && a.modules === b.modules && a.files === b.files;

const problemsOf = (error: unknown) => (error instanceof MoteError ? error : new MoteError(String(error))).problems;

/** Covers the canvas with a message, or uncovers it if there is none. */
function setOverlay(title = "", detail = ""): void {
  byId("cover", HTMLElement).hidden = title === "";
  byId("cover-title", HTMLElement).textContent = title;
  byId("cover-detail", HTMLElement).textContent = detail;
  byId("transport", HTMLFieldSetElement).disabled = title !== "";
}

/**
 * The live preview. It plays the latest valid version, and skips versions that are superseded while it compiles.
 * Without WebGPU it only finds their problems.
 */
export class Preview {
  readonly #listener: Listener;
  readonly #session = this.#start();
  #player: Player | undefined;
  #latest: Project | undefined;
  #isNewEffect = true;
  #generation = 0;
  #queue = Promise.resolve();
  #timer: number | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Undefined without WebGPU, and until it has started. */
  get player(): Player | undefined {
    return this.#player;
  }

  open(project: Project): void {
    this.#isNewEffect = true;
    this.#generation += 1;
    this.#latest = project;
    // The inputs of the effect that is being left must not write to this one.
    byId("params", HTMLElement).replaceChildren();
    this.#listener.problemsFound([]);
    this.#showAfter(0);
  }

  /** It waits for a pause in typing, but follows a drag at once. */
  update(project: Project, isGesture: boolean): void {
    const needsReload = !isSameSource(project, this.#latest);
    this.#latest = project;
    if (needsReload) this.#showAfter(isGesture ? 0 : debounceMilliseconds);
  }

  async #start(): Promise<Session | undefined> {
    let player: Player;
    try {
      player = await Player.create(byId("canvas", HTMLCanvasElement));
    } catch (error) {
      setOverlay(`No preview: ${(error as Error).message}.`, "You can still edit, check, download and share effects.");
      return undefined;
    }
    player.addEventListener("error", (event) => {
      this.#isNewEffect = true;
      setOverlay(`Stopped: ${(event as ErrorEvent).message}`, "Edit the effect, or choose another, to start again.");
    });
    connectTransport(player);
    connectCamera(player, (edit) => this.#listener.viewKept(edit));
    void pollStats(player);
    this.#player = player;
    return { player, params: new Params(player, (values) => this.#listener.paramsChanged(values)) };
  }

  #showAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    const timer = (this.#timer = window.setTimeout(() => {
      this.#queue = this.#queue.then(() => this.#show(() => timer === this.#timer));
    }, milliseconds));
  }

  async #show(isLatest: () => boolean): Promise<void> {
    const session = await this.#session;
    const project = this.#latest;
    if (!project || !isLatest()) return;
    let problems: Problem[] = [];
    // Most mistakes are found at once, so the last ones have been fixed if this takes long.
    const slow = setTimeout(() => {
      byId("compiling", HTMLElement).hidden = !session;
      byId("stale", HTMLElement).hidden = true;
      this.#listener.problemsFound([]);
    }, slowMilliseconds);
    try {
      if (session) await this.#play(session, project);
      else ({ problems } = await checkProject(project));
    } catch (error) {
      problems = problemsOf(error);
      if (session && this.#isNewEffect)
        setOverlay("This effect has a problem", "It will play as soon as that is fixed.");
    }
    clearTimeout(slow);
    byId("compiling", HTMLElement).hidden = true;
    if (!isLatest()) return;
    byId("stale", HTMLElement).hidden = !session || problems.length === 0;
    this.#listener.problemsFound(problems);
  }

  async #play({ player, params }: Session, project: Project): Promise<void> {
    const generation = this.#generation;
    if (this.#isNewEffect) {
      setOverlay("Compiling…");
      params.open(project.params);
      await player.load(sourceOf(project));
      // A pause was for the last effect. A user who prefers reduced motion presses Play themselves.
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
    } else await player.reload(sourceOf(project));
    if (generation !== this.#generation) return;
    this.#isNewEffect = false;
    params.show(project.text);
    setOverlay();
  }
}
