// Makes a preset that fills an element, or the viewport, until it is stopped.
import type { Player } from "../player.ts";
import type { TextSource } from "../source.ts";
import { loadCore, playerOptions, report } from "./core.ts";
import { sourceOf, type PresetDefinition } from "./definition.ts";
import { addLayer, isPage, type Layer } from "./layer.ts";
import { applyParams, paramsOf, type Appearance, type AppearanceParams, type Optional } from "./params.ts";

export interface ContinuousOptions extends Appearance {
  /** Multiplies the number of particles. */
  density?: number | undefined;
  /** Multiplies the effect's clock. */
  speed?: number | undefined;
}

export interface Placement {
  /** An element or a selector. By default, the viewport. */
  target?: HTMLElement | string | undefined;
  /** Draws between the target's background and its content. True by default for the backgrounds. */
  behind?: boolean | undefined;
}

export type ContinuousParams = AppearanceParams & { density: number };

export interface Handle<Options = ContinuousOptions> {
  /** True once it is playing; false if it cannot, or was stopped first. It never rejects. */
  readonly ready: Promise<boolean>;
  /** Changes these options and keeps the others. `undefined` gives an option its default again. */
  set(options: Partial<Options>): void;
  /** Removes it, and frees its memory. */
  stop(): void;
}

export interface Continuous<Own = unknown> {
  (
    options?: (Placement & ContinuousOptions & Optional<Own>) | Placement["target"],
  ): Handle<ContinuousOptions & Optional<Own>>;
  /** Fetches the engine. False if it cannot play here. */
  preload(): Promise<boolean>;
  readonly source: TextSource<ContinuousParams & Own>;
}

/** Gives the effect for some options, and the same object for as long as that need not be reloaded. */
export type SourceFor<Options> = (options: Options, target: HTMLElement) => TextSource | Promise<TextSource>;

/** What a preset adds to those of all. */
export interface PresetHooks<Options> {
  /** Its options that are not params. */
  keys?: readonly PropertyKey[];
  /** Called once it is playing. `stopped` aborts when it ends. */
  started?: ((options: Options, target: HTMLElement, stopped: AbortSignal) => void) | undefined;
}

/** Where a player stands when the user prefers reduced motion. */
const stillTime = 2;

function elementOf(target: Placement["target"]): HTMLElement {
  const element = typeof target === "string" ? document.querySelector(target) : target;
  if (element === undefined) return document.body;
  if (element instanceof HTMLElement) return element;
  throw new Error(`the target ${typeof target === "string" ? `"${target}" ` : ""}is not an HTML element`);
}

/** A copy. A target alone stands for `{ target }`. */
export const optionsOf = <Options>(given: Options | HTMLElement | string | undefined) =>
  (typeof given === "string" || (given instanceof Object && "nodeType" in given)
    ? { target: given }
    : { ...given }) as Options;

/** It keeps and changes `options`. */
export function start<Options extends ContinuousOptions>(
  options: Placement & Options,
  sourceFor: SourceFor<Options>,
  { keys = [], started }: PresetHooks<Options> = {},
): Handle<Options> {
  const life = new AbortController();
  let layer: Layer | undefined;
  let player: Player | undefined;
  let loaded: TextSource | undefined;
  let target: HTMLElement;

  function stop(): void {
    life.abort();
    player?.dispose();
    layer?.remove();
    player = layer = undefined;
  }

  function reportUnlessStopped(error: unknown): void {
    if (!life.signal.aborted) report(error);
  }

  async function update(): Promise<void> {
    const current = player;
    if (!current) return;
    const source = await sourceFor(options, target);
    if (source !== loaded) await (loaded ? current.reload(source) : current.load(source));
    loaded = source;
    applyParams(current, paramsOf(options), ["target", "behind", "speed", ...keys]);
    try {
      current.speed = options.speed ?? 1;
    } catch (error) {
      report(error);
    }
    // A still takes no steps, so it is made again.
    if (current.paused) await current.seek(stillTime);
  }

  async function open(): Promise<boolean> {
    const core = await loadCore();
    if (!core) return false;
    try {
      life.signal.throwIfAborted();
      target = elementOf(options.target);
      layer = addLayer(target, options.behind);
      const pointerTarget = isPage(target) ? document.documentElement : target;
      player = await core.Player.create(layer.canvas, { ...playerOptions, pointerTarget });
      life.signal.throwIfAborted();
      player.addEventListener("error", (event) => {
        report((event as ErrorEvent).error);
        stop();
      });
      await update();
      life.signal.throwIfAborted();
      started?.(options, target, life.signal);
      if (layer.canvas.clientHeight === 0 && target.checkVisibility()) report("a preset's target has no height");
      return true;
    } catch (error) {
      reportUnlessStopped(error);
      stop();
      return false;
    }
  }

  const ready = open();
  let updates: Promise<unknown> = ready;
  function set(changes: Partial<Options>): void {
    Object.assign(options, changes);
    updates = updates.then(update).catch(reportUnlessStopped);
  }
  return { ready, set, stop };
}

export const preload = async (): Promise<boolean> => (await loadCore()) !== undefined;

export function continuous<Own = unknown>(definition: PresetDefinition & Pick<Placement, "behind">): Continuous<Own> {
  const source = sourceOf<ContinuousParams & Own>(definition);
  function play(given?: (Placement & ContinuousOptions) | Placement["target"]) {
    const options = optionsOf<Placement & ContinuousOptions>(given);
    options.behind ??= definition.behind;
    return start(options, () => source);
  }
  return Object.assign(play, { preload, source });
}
