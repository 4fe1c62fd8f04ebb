import type { Effect, Engine, Source } from "../index.ts";

// So that a one-shot effect that is used now and then is not fetched and compiled each time.
const keepAliveMilliseconds = 30_000;

/** Loads each source once, so that all the objects that show it share buffers, dispatches and draws. */
export class EffectCache {
  readonly #engine: Promise<Engine>;
  readonly #entries = new Map<unknown, { effect: Promise<Effect>; users: number }>();

  constructor(engine: Promise<Engine>) {
    this.#engine = engine;
  }

  /** It is held until `signal` aborts. */
  acquire(source: Source, signal: AbortSignal): Promise<Effect> {
    const key = source instanceof URL ? source.href : source;
    const entry = this.#entries.get(key) ?? { effect: this.#engine.then((engine) => engine.load(source)), users: 0 };
    const forget = () => this.#entries.get(key) === entry && this.#entries.delete(key);
    const release = () => {
      if (--entry.users > 0) return;
      forget();
      entry.effect.then((effect) => effect.dispose(), forget);
    };
    this.#entries.set(key, entry);
    entry.users += 1;
    entry.effect.catch(forget);
    signal.addEventListener("abort", () => setTimeout(release, keepAliveMilliseconds));
    return entry.effect;
  }
}
