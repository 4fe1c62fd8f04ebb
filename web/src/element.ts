import { Player } from "./player.ts";
import type { Source } from "./source.ts";

// With an automatic width, a given height and the aspect ratio would set the width.
const style = `
  :host { display: block; position: relative; aspect-ratio: 16 / 9; touch-action: pan-y pinch-zoom; }
  :host { width: 100%; width: -webkit-fill-available; width: stretch; }
  :host([hidden]), [hidden] { display: none; }
  canvas, ::slotted(img), ::slotted(video) { position: absolute; inset: 0; width: 100%; height: 100%; }
  canvas, slot, ::slotted(img), ::slotted(video) { border-radius: inherit; object-fit: cover; }
`;

/** `heat=2; tint=#ffa640`. */
function paramsIn(attribute: string | null): Record<string, string> {
  const pairs = (attribute ?? "").split(";").filter((pair) => pair.trim() !== "");
  return Object.fromEntries(
    pairs.map((pair) =>
      pair
        .split("=")
        .map((part) => part.trim())
        .concat(""),
    ),
  ) as Record<string, string>;
}

// So that a server can import the package while it renders a page.
const Base = (globalThis as Partial<typeof globalThis>).HTMLElement ?? (Object as unknown as typeof HTMLElement);

/**
 * `<mote-effect src="fire.toml">`. It sends `load` when an effect is playing. If it cannot play, it sends `error`, and
 * shows its content.
 */
export class MoteEffect extends Base {
  static readonly observedAttributes = ["src", "seed", "time", "params", "paused", "transparent", "full-quality"];

  readonly #canvas = document.createElement("canvas");
  readonly #fallback = document.createElement("slot");
  #source: Exclude<Source, string> | undefined;
  #player: Promise<Player> | undefined;
  #ready: Promise<Player> | undefined;
  #isLoadQueued = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    root.adoptedStyleSheets = [sheet];
    this.#fallback.hidden = true;
    root.append(this.#canvas, this.#fallback);
  }

  /** Its player, once the effect that `src` names is loaded. It lasts until the element leaves the page. */
  get ready(): Promise<Player> {
    return this.#ready ?? Promise.reject(new Error("this <mote-effect> is not in a page"));
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  /** It also takes what no attribute can hold, such as an effect that a bundler has imported. */
  set src(source: Source) {
    const before = this.#source;
    this.#source = typeof source === "string" ? undefined : source;
    if (typeof source === "string") this.setAttribute("src", source);
    else this.removeAttribute("src");
    if (this.#player && this.#source !== before) this.#load(this.#player);
  }

  get paused(): boolean {
    return this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", paused);
  }

  connectedCallback(): void {
    if (this.#player) return;
    // Properties that were set before the element was defined hide its own.
    for (const name of (["src", "paused"] as const).filter((each) => Object.hasOwn(this, each))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#player = Player.create(this.#canvas, this.#settings()).then((player) => {
      player.addEventListener("error", (event) => this.#report((event as ErrorEvent).error));
      if (this.hasAttribute("paused")) player.pause();
      return player;
    });
    this.#load(this.#player);
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and keeps playing.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#player?.then(
        (player) => player.dispose(),
        () => undefined,
      );
      this.#player = this.#ready = undefined;
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (name === "src" && after !== null) this.#source = undefined;
    if (!this.#player || before === after) return;
    if (["src", "seed", "time"].includes(name)) {
      this.#load(this.#player);
      return;
    }
    this.ready
      .then(
        (player) => this.#apply(player, name),
        () => {
          if (this.#player) this.#load(this.#player);
        },
      )
      .catch((error: unknown) => this.#announce(error));
  }

  #settings() {
    return { transparent: this.hasAttribute("transparent"), adaptive: !this.hasAttribute("full-quality") };
  }

  #apply(player: Player, attribute: string): void {
    if (attribute === "params") {
      const given = paramsIn(this.getAttribute("params"));
      for (const { name } of player.info?.params ?? []) if (!Object.hasOwn(given, name)) player.reset(name);
      for (const [name, value] of Object.entries(given)) player.set(name, value);
    } else if (attribute !== "paused") {
      player.configure(this.#settings());
    } else if (this.hasAttribute("paused")) {
      player.pause();
    } else {
      player.play();
    }
  }

  /** Attributes that change together make one load. */
  #load(created: Promise<Player>): void {
    if (this.#isLoadQueued && this.#ready) return;
    this.#isLoadQueued = true;
    const number = (name: string) => (this.hasAttribute(name) ? Number(this.getAttribute(name)) : undefined);
    const ready = created
      .finally(() => (this.#isLoadQueued = false))
      .then(async (player) => {
        const options = { params: paramsIn(this.getAttribute("params")), seed: number("seed"), time: number("time") };
        const source = this.#source ?? this.src;
        await (source === "" ? player.unload() : player.load(source, options));
        return player;
      });
    this.#ready = ready;
    ready.then(
      () => {
        if (this.#ready === ready) this.#report(undefined);
      },
      (error: unknown) => {
        if (this.#ready === ready) this.#report(error);
      },
    );
  }

  #report(error: unknown): void {
    this.#canvas.hidden = error !== undefined;
    this.#fallback.hidden = error === undefined;
    if (error !== undefined) this.#announce(error);
    else if (this.#source ?? this.src) this.dispatchEvent(new Event("load"));
  }

  #announce(error: unknown): void {
    const event = new ErrorEvent("error", { error, message: (error as Error).message, cancelable: true });
    if (this.dispatchEvent(event)) console.warn(`<mote-effect>: ${event.message}`);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "mote-effect": MoteEffect;
  }
}

if ("customElements" in globalThis && !customElements.get("mote-effect"))
  customElements.define("mote-effect", MoteEffect);
