// Plays all the calls of a one-shot preset, in one instance of its effect, over the page.
import type { ParamValues } from "../instance.ts";
import type { Player } from "../player.ts";
import type { TextSource } from "../source.ts";
import { loadCore, playerOptions, report } from "./core.ts";
import { addLayer, type Layer } from "./layer.ts";
import { applyParams, numberOf } from "./params.ts";

/** One call of a preset. */
export interface BurstRequest {
  position: [number, number];
  /** Particles for each of the param `count`. */
  birthsEach: number;
  params: Partial<ParamValues>;
}

interface QueuedBurst extends BurstRequest {
  /** Equal for shots that have the same params. */
  key: string;
  finish: () => void;
}

const stepsPerSecond = 60;
/** In steps: a time this near the end of a step may be on either side of it. */
const stepMargin = 0.001;
const maxWaiting = 256;
/** Unused for this long, the canvas shrinks to a pixel. That frees its render targets, and keeps its pipelines. */
const shrinkAfterMilliseconds = 30_000;

export class Overlay {
  readonly #player: Player;
  readonly #canvas: HTMLCanvasElement;
  readonly #playing = new Set<() => void>();
  #waiting: QueuedBurst[] = [];
  /** The key of the params that are set, and the step that will read them. */
  #latest = { key: "", step: -Infinity };
  #request: number | undefined;
  #shrinking: ReturnType<typeof setTimeout> | undefined;

  private constructor(player: Player, canvas: HTMLCanvasElement) {
    this.#player = player;
    this.#canvas = canvas;
    player.addEventListener("idle", () => this.#finishPlaying());
  }

  /** Undefined if it cannot play here. `failed` is called if it cannot go on. */
  static async create(source: TextSource, failed: () => void): Promise<Overlay | undefined> {
    const core = await loadCore();
    if (!core) return undefined;
    let layer: Layer | undefined;
    let player: Player | undefined;
    const close = (reason: unknown) => {
      report(reason);
      player?.dispose();
      layer?.remove();
    };
    try {
      layer = addLayer();
      layer.canvas.style.visibility = "hidden";
      player = await core.Player.create(layer.canvas, playerOptions);
      // Reduced motion is checked for each call. A pause would leave particles on the page.
      player.play();
      await player.load(source, { params: { autoplay: 0 } });
    } catch (error) {
      close(error);
      return undefined;
    }
    const overlay = new Overlay(player, layer.canvas);
    player.addEventListener("error", (event) => {
      for (const { finish } of overlay.#waiting.splice(0)) finish();
      overlay.#finishPlaying();
      close((event as ErrorEvent).error);
      failed();
    });
    return overlay;
  }

  /** Resolves when its particles have gone. */
  play(shot: BurstRequest): Promise<void> {
    // A router may have replaced the body.
    if (!this.#canvas.isConnected) document.body.append(this.#canvas);
    this.#canvas.style.visibility = "visible";
    clearTimeout(this.#shrinking);
    this.#shrinking = undefined;
    if (this.#resize("100%")) {
      // Births read the viewport, which the player learns after the next frame's callbacks.
      this.#request = requestAnimationFrame(() => (this.#request = requestAnimationFrame(this.#launchWaiting)));
    }
    return new Promise((finish) => {
      this.#waiting.push({ ...shot, key: JSON.stringify(shot.params), finish });
      if (this.#waiting.length > maxWaiting) this.#waiting.shift()?.finish();
      if (this.#request === undefined) this.#launchWaiting();
    });
  }

  /** All the births of a step read the same params, so a shot with other params waits for the next step. */
  readonly #launchWaiting = (): void => {
    this.#request = undefined;
    const [first] = this.#waiting;
    if (!first) return;
    const steps = this.#player.time * stepsPerSecond;
    if (steps > this.#latest.step + stepMargin || first.key === this.#latest.key) {
      if (first.key !== this.#latest.key) applyParams(this.#player, { ...first.params, autoplay: 0 });
      this.#latest = { key: first.key, step: Math.floor(steps + stepMargin) + 1 };
      for (const shot of this.#waiting) if (shot.key === first.key) this.#launch(shot);
      this.#waiting = this.#waiting.filter(({ key }) => key !== first.key);
    }
    if (this.#waiting.length > 0) this.#request = requestAnimationFrame(this.#launchWaiting);
  };

  #launch({ position, birthsEach, params, finish }: QueuedBurst): void {
    const count = numberOf(this.#player, params, "count");
    const duration = numberOf(this.#player, params, "duration");
    this.#player.burst("particles", Math.floor(count) * birthsEach, { position: [...position, 0] });
    this.#playing.add(finish);
    // The effect's clock falls behind the wall's on a slow GPU, and stops in a hidden tab.
    const end = this.#player.time + duration + 2 / stepsPerSecond;
    const check = () => {
      if (!this.#playing.has(finish)) return;
      const remaining = end - this.#player.time;
      if (remaining > 0) setTimeout(check, 1000 * Math.max(remaining, 0.05));
      else if (this.#playing.delete(finish)) finish();
    };
    check();
  }

  #finishPlaying(): void {
    for (const finish of this.#playing) finish();
    this.#playing.clear();
    this.#latest.step = -Infinity;
    if (this.#waiting.length > 0) return;
    this.#canvas.style.visibility = "hidden";
    this.#shrinking ??= setTimeout(() => this.#resize("1px"), shrinkAfterMilliseconds);
  }

  /** True if that changes it. */
  #resize(side: string): boolean {
    const { style } = this.#canvas;
    const before = style.width;
    style.width = style.height = side;
    return before !== side;
  }
}
