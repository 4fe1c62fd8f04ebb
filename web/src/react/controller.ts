import { Player, type ParamValue, type Source } from "../index.ts";
import { isSameSource, paramKey } from "./equality.ts";
import type { MoteOptions } from "./options.ts";

export interface PlayerStatus {
  /** Once an effect has loaded. */
  player: Player | null;
  /** Why it cannot play, until another effect has loaded. */
  error: Error | null;
}

interface Props extends MoteOptions {
  source: Source;
}

const isSameEffect = (a: Props, b: Props) =>
  isSameSource(a.source, b.source) && Object.is(a.seed, b.seed) && Object.is(a.time, b.time);

/** Owns a canvas's player, and keeps it as the latest props say. */
export class PlayerController {
  readonly #canvas: HTMLCanvasElement;
  readonly #onStatus: (status: PlayerStatus) => void;
  #player: Player | undefined;
  #props!: Props;
  /** Those of the latest load, whether or not it succeeded. */
  #requested: Props | undefined;
  #state: "loading" | "loaded" | "failed" | undefined;
  #isDisposed = false;
  /** What the player has been given. */
  #settings = { paused: false, transparent: false, adaptive: true };
  readonly #params = new Map<string, string>();

  constructor(canvas: HTMLCanvasElement, onStatus: (status: PlayerStatus) => void) {
    this.#canvas = canvas;
    this.#onStatus = onStatus;
  }

  update(props: Props): void {
    this.#props = props;
    if (this.#player) this.#applySettings(this.#player);
    // A load ends with another update.
    if (this.#state === "loading") return;
    if (!this.#requested || !isSameEffect(this.#requested, props)) void this.#load(props);
    else if (this.#player && this.#state === "loaded") this.#applyParams(this.#player, props);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#player?.dispose();
  }

  async #load(props: Props): Promise<void> {
    this.#requested = props;
    this.#state = "loading";
    const outcome = await this.#start(props).catch((error: unknown) => error as Error);
    if (this.#isDisposed) return;
    this.#state = outcome instanceof Player ? "loaded" : "failed";
    this.update(this.#props);
    if (this.#requested !== props) return;
    if (outcome instanceof Player) {
      this.#onStatus({ player: outcome, error: null });
      this.#props.onLoad?.(outcome);
    } else {
      this.#fail(outcome);
    }
  }

  async #start(props: Props): Promise<Player> {
    const player = this.#player ?? (await this.#createPlayer());
    await player.load(props.source, { seed: props.seed, time: props.time });
    // Not as part of the load, which a bad one would fail. They still count from the first frame.
    this.#params.clear();
    if (!this.#isDisposed) this.#applyParams(player, props);
    return player;
  }

  async #createPlayer(): Promise<Player> {
    const player = (this.#player = await Player.create(this.#canvas));
    player.addEventListener("error", (event) => this.#fail((event as ErrorEvent).error as Error));
    if (this.#isDisposed) player.dispose();
    else this.#applySettings(player);
    return player;
  }

  #applySettings(player: Player): void {
    const { paused = false, transparent = false, adaptive = true } = this.#props;
    const before = this.#settings;
    this.#settings = { paused, transparent, adaptive };
    if (transparent !== before.transparent || adaptive !== before.adaptive) player.configure({ transparent, adaptive });
    // Only a change calls `play`, which overrides a preference for reduced motion.
    if (paused && !before.paused) player.pause();
    if (!paused && before.paused) player.play();
  }

  #applyParams(player: Player, { params = {} }: Props): void {
    for (const name of new Set([...this.#params.keys(), ...Object.keys(params)])) {
      try {
        this.#applyParam(player, name, params[name]);
      } catch (error) {
        this.#report(error as Error);
      }
    }
  }

  #applyParam(player: Player, name: string, value: ParamValue | undefined): void {
    if (value === undefined) {
      if (this.#params.delete(name) && player.info?.params.some((param) => param.name === name)) player.reset(name);
    } else if (this.#params.get(name) !== paramKey(value)) {
      // Recorded first, so that a bad value is reported once, and not on each render.
      this.#params.set(name, paramKey(value));
      player.set(name, value);
    }
  }

  #fail(error: Error): void {
    this.#onStatus({ player: null, error });
    this.#report(error);
  }

  #report(error: Error): void {
    if (this.#props.onError) this.#props.onError(error);
    else console.warn(`mote: ${error.message}`);
  }
}
