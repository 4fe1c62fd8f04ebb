// Makes a preset that plays once at a place in the viewport. Its effect has one emitter, named "particles".
import type { TextSource } from "../source.ts";
import { isServer, report } from "./core.ts";
import { sourceOf, type PresetDefinition } from "./definition.ts";
import { Overlay, type BurstRequest } from "./overlay.ts";
import { paramsOf, type Appearance, type AppearanceParams, type Optional } from "./params.ts";

export interface OneShotOptions extends Appearance {
  /** In CSS pixels of the viewport, as `event.clientX` is. */
  x?: number | undefined;
  y?: number | undefined;
  count?: number | undefined;
  /** Seconds until the last particle has gone. */
  duration?: number | undefined;
  /** Multiplies how far the particles fly. */
  power?: number | undefined;
}

/** With `autoplay` at 1, the default, the effect plays once as it starts. */
export type OneShotParams = AppearanceParams & { count: number; duration: number; power: number; autoplay: number };

/** The part of a DOM or React event that gives a place. */
export interface PlacedEvent {
  currentTarget: unknown;
  clientX?: number;
  clientY?: number;
}

export interface OneShot<Own = unknown> {
  /** Resolves when its particles have gone, or at once if it cannot play. It never rejects. */
  (options?: (OneShotOptions & Optional<Own>) | PlacedEvent): Promise<void>;
  /** Fetches and compiles all that the first call needs. False if it cannot play here. */
  preload(): Promise<boolean>;
  readonly source: TextSource<OneShotParams & Own>;
}

interface OneShotDefinition extends PresetDefinition {
  /** The default place, as a fraction of the viewport's height. */
  height: number;
  /** Particles for each of `count`: 1 by default. */
  birthsEach?: number;
}

/** An event with no pointer, such as a click by keyboard, is placed at the centre of its element. */
function placeOf({ clientX, clientY, currentTarget }: PlacedEvent): OneShotOptions {
  if (clientX || clientY) return { x: clientX, y: clientY };
  if (!(currentTarget instanceof Element)) return {};
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

function shotOf(options: OneShotOptions, { height, birthsEach = 1 }: OneShotDefinition): BurstRequest {
  const { x = innerWidth / 2, y = innerHeight * height, ...others } = options;
  if (![x, y].every((each) => Number.isFinite(each))) throw new Error("x and y must be finite numbers");
  return { position: [x, y], birthsEach, params: paramsOf(others) };
}

const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function oneShot<Own = unknown>(definition: OneShotDefinition): OneShot<Own> {
  const source = sourceOf<OneShotParams & Own>(definition);
  let overlay: Promise<Overlay | undefined> | undefined;
  const open = async () => {
    overlay ??= Overlay.create(source, () => (overlay = undefined));
    const opened = await overlay;
    // A download that failed may work next time.
    if (!opened) overlay = undefined;
    return opened;
  };

  async function play(given: OneShotOptions | PlacedEvent = {}): Promise<void> {
    if (isServer() || document.hidden || wantsLessMotion()) return;
    try {
      const shot = shotOf("currentTarget" in given ? placeOf(given) : given, definition);
      await (await open())?.play(shot);
    } catch (error) {
      report(error);
    }
  }

  const preload = async () => !isServer() && !wantsLessMotion() && (await open()) !== undefined;
  return Object.assign(play, { preload, source });
}
