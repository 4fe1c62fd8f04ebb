import type { Effect } from "./effect.ts";
import { MoteError } from "./problems.ts";
import { measureEmptyWait } from "./queue.ts";
import type { Runtime } from "./wasm/runtime.ts";

/** A position of 2 or 3 numbers, or a column-major matrix of 16. It places births, and all that is in local space. */
export type Place = ArrayLike<number>;

/** A number, a vector, a linear colour, or text such as `"#ffa640"`. */
export type ParamValue = number | ArrayLike<number> | string;

export interface SpawnOptions {
  place?: Place | undefined;
  params?: Record<string, ParamValue> | undefined;
  /** By default the file's for the first instance, and another for each later one. */
  seed?: number | undefined;
}

export interface Counts {
  name: string;
  alive: number;
  spawned: number;
  /** Births that found no room, and particles whose values were not finite. */
  dropped: number;
  /** Particles have been so dense that they felt only a sample of their neighbours. */
  wasCrowded: boolean;
  /** Cloth or fluid has needed more substeps than the limit, and was made softer. */
  wasSoftened: boolean;
}

/** The living particles of one emitter, in order of birth. */
export interface Particles {
  /** x, y, z, vx, vy, vz, age, lifetime, and then the effect's own attributes. */
  columns: string[];
  ids: Uint32Array;
  /** One row of `columns` for each id. */
  values: Float32Array;
}

/** @internal What a player adds to a seek. */
export interface Journey {
  simulatedShare: number;
  /** The last this many seconds are taken a sixtieth at a time, with a call of `visit` after each. */
  visitedSeconds: number;
  visit(encoder: GPUCommandEncoder, seconds: number): void;
}

const latestTime = 1e6;
const mostStepsInASubmit = 64;
// A seek submits a batch and then waits for it. A batch is sized to take this long, beyond an empty wait.
const millisecondsInABatch = 30;
const mostSubmitsInABatch = 16;
const fastestBatchGrowth = 4;
const trailTick = 1 / 60;

/** @internal */
export function checkTime(time: number): void {
  if (!(time >= 0 && time <= latestTime)) throw new MoteError(`a time must be from 0 to ${latestTime} seconds`);
}

/** Empty unless it is a list of finite numbers. */
function numbersIn(list: unknown): Float32Array {
  const items = typeof list === "object" && list !== null ? Array.from(list as ArrayLike<number>) : [];
  return Float32Array.from(items.every(Number.isFinite) ? items : []);
}

function matrixOf(given: Place): Float32Array {
  const place = numbersIn(given);
  if (place.length === 16) return place;
  if (place.length !== 2 && place.length !== 3)
    throw new MoteError("a place is a position or a matrix: 2, 3 or 16 finite numbers");
  return Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, place[0] ?? 0, place[1] ?? 0, place[2] ?? 0, 1);
}

/** One running copy of an effect, with its own place, params, seed and clock. */
export class Instance {
  readonly effect: Effect;
  readonly #runtime: Runtime;
  readonly #id: bigint;
  #speed = 1;
  #paused = false;
  #seek: object | undefined;

  /** @internal */
  constructor(effect: Effect, { place, params = {}, seed }: SpawnOptions) {
    if (seed !== undefined && seed !== seed >>> 0) throw new MoteError("a seed is a whole number from 0 to 4294967295");
    this.effect = effect;
    this.#runtime = effect.engine.runtime;
    this.#id = this.#runtime.call((c, engine, memory) =>
      c.mote_spawn(engine, effect.id, memory.write("MoteInstanceDesc", { seed, hasSeed: seed !== undefined })),
    );
    effect.engine.instances.add(this);
    try {
      if (place) this.teleport(place);
      for (const [name, value] of Object.entries(params)) this.set(name, value);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The time that it shows, in seconds. */
  get time(): number {
    return Math.max(
      this.#runtime.call((c, engine) => c.mote_time(engine, this.#id)),
      0,
    );
  }

  /** False from a start or restart until an `update` has begun it and its warm-up is over. It is hidden meanwhile. */
  get isWarm(): boolean {
    return this.#runtime.call((c, engine) => c.mote_time(engine, this.#id)) >= 0;
  }

  get paused(): boolean {
    return this.#paused;
  }

  /** Of its clock, from 0 to 64. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#runAt(speed);
    this.#speed = speed;
    this.#resume();
  }

  play(): void {
    this.#paused = false;
    this.#resume();
  }

  pause(): void {
    this.#paused = true;
    this.#resume();
  }

  /** Back to its start, keeping its seed, place and params. */
  restart(): void {
    this.#seek = undefined;
    this.#runtime.call((c, engine) => c.mote_restart(engine, this.#id));
    this.#resume();
  }

  /** Ends its rates and bursts until a restart, and lets the living finish. */
  stop(): void {
    this.#runtime.call((c, engine) => c.mote_stop(engine, this.#id));
  }

  /** None are alive, and none are to come. The GPU's answer is a few frames late, so ask in every frame. */
  get done(): boolean {
    return this.#runtime.call((c, engine) => c.mote_is_done(engine, this.#id)) !== 0;
  }

  /** Births at the start of the next step. The emitter and all that it triggers must have a `capacity`. */
  burst(emitter: string, count: number): void {
    if (count !== count >>> 0) throw new MoteError("a count is a whole number from 0 to 4294967295");
    this.#runtime.call((c, engine, memory) => c.mote_burst(engine, this.#id, memory.text(emitter), count));
  }

  /** Where it will be at the end of the next `update`. Births are spread along the way. */
  move(place: Place): void {
    this.#runtime.call((c, engine, memory) => c.mote_move(engine, this.#id, memory.copy(matrixOf(place))));
  }

  /** With no births on the way. */
  teleport(place: Place): void {
    this.#runtime.call((c, engine, memory) => c.mote_teleport(engine, this.#id, memory.copy(matrixOf(place))));
  }

  /** One of the effect's `[params]`. */
  set(name: string, value: ParamValue): void {
    this.#runtime.call((c, engine, memory) => {
      if (typeof value === "string") {
        return c.mote_set_param_text(engine, this.#id, this.effect.id, memory.text(name), memory.text(value));
      }
      const numbers = typeof value === "number" ? Float32Array.of(value) : numbersIn(value);
      return c.mote_set_param(engine, this.#id, memory.text(name), memory.copy(numbers), numbers.length);
    });
  }

  /**
   * Runs it from its start to this time, with no pointer, in short submits of its own; the other instances are not
   * disturbed. A later `seek` or `restart` ends it early.
   */
  seek(time: number): Promise<void> {
    return this.travel(time, { simulatedShare: 1, visitedSeconds: 0, visit: () => undefined });
  }

  /** @internal */
  async travel(time: number, journey: Journey): Promise<void> {
    checkTime(time);
    this.restart();
    const seek = (this.#seek = {});
    this.#resume();
    const { queue } = this.#runtime.device;
    const submit = (steps: number) =>
      this.#runtime.submitInTurn((encoder) =>
        this.#seek === seek ? this.#advanceTowards(encoder, time, steps, journey) : { steps: 0, isLast: true },
      );
    try {
      // The instant 0 goes alone, as it may bring a warm-up.
      let { isLast } = await submit(0);
      const emptyWait = await measureEmptyWait(queue);
      for (let batchSteps = 1; !isLast;) {
        const began = performance.now();
        let steps = 0;
        for (let submits = 0; !isLast && submits < mostSubmitsInABatch && steps < batchSteps; submits++) {
          const done = await submit(batchSteps - steps);
          steps += done.steps;
          isLast = done.isLast;
          // Recording blocks the page.
          if (performance.now() - began > millisecondsInABatch) break;
        }
        await queue.onSubmittedWorkDone();
        const work = Math.max(performance.now() - began - emptyWait, millisecondsInABatch / fastestBatchGrowth);
        batchSteps = Math.max(Math.floor((steps * millisecondsInABatch) / work), 1);
      }
    } finally {
      if (this.#seek === seek) this.#seek = undefined;
      if (this.effect.engine.instances.has(this)) this.#resume();
    }
  }

  /** For each emitter. Reading submits a little work of its own, and no frame waits for it. */
  async counts(): Promise<Counts[]> {
    const names = this.effect.info.emitters.map(({ name }) => name);
    const { emitters } = await this.#read((encoder) =>
      this.#runtime.c.mote_read_counts(this.#runtime.engine, encoder, this.#id),
    );
    return emitters.map(({ alive, spawned, overflowed, invalid, wasCrowded, wasSoftened }, index) => ({
      name: names[index] ?? "",
      alive,
      spawned,
      dropped: overflowed + invalid,
      wasCrowded,
      wasSoftened,
    }));
  }

  async particles(emitter = 0): Promise<Particles> {
    if (emitter !== emitter >>> 0) throw new MoteError("an emitter is given by its number, from 0");
    const { columns, ids, values } = await this.#read((encoder) =>
      this.#runtime.c.mote_read_particles(this.#runtime.engine, encoder, this.#id, emitter),
    );
    return { columns: columns.map(({ name }) => name), ids, values };
  }

  dispose(): void {
    this.#seek = undefined;
    if (this.effect.engine.instances.delete(this)) this.#runtime.try((c, engine) => c.mote_destroy(engine, this.#id));
  }

  #read(ask: (encoder: number) => number) {
    const runtime = this.#runtime;
    return runtime.submitInTurn((encoder) => runtime.answerTo(runtime.call(() => ask(runtime.lendEncoder(encoder)))));
  }

  /** Records one submit of a seek to `time`: some of the warm-up, at most `steps` steps, or one tick of the trails. */
  #advanceTowards(encoder: GPUCommandEncoder, time: number, steps: number, journey: Journey) {
    const { stepsPerSecond, stepsPerSubmit } = this.effect.info;
    const now = this.time;
    const visitFrom =
      journey.visitedSeconds > 0 ? Math.floor((time - journey.visitedSeconds) / trailTick) * trailTick : time;
    const isVisiting = now > visitFrom - 1e-6;
    const stop = Math.min(isVisiting ? (Math.floor(now / trailTick + 1e-3) + 1) * trailTick : visitFrom, time);
    const mostSteps = Math.min(isVisiting ? Infinity : Math.min(steps, mostStepsInASubmit), stepsPerSubmit);
    const left = this.isWarm ? Math.max(stop - now, 0) : 0;
    const seconds = Math.min(left, mostSteps / stepsPerSecond);
    this.#advanceAlone(encoder, seconds, journey.simulatedShare);
    const hasStopped = seconds >= left;
    if (hasStopped && journey.visitedSeconds > 0 && this.time > visitFrom - 1e-6)
      journey.visit(encoder, Math.max(this.time - Math.floor(now / trailTick + 1e-3) * trailTick, 0));
    const isLast = this.isWarm && hasStopped && this.time > time - 1e-4 / stepsPerSecond;
    return { steps: Math.max(Math.round(seconds * stepsPerSecond), 1), isLast };
  }

  #advanceAlone(encoder: GPUCommandEncoder, seconds: number, simulatedShare: number): void {
    const { engine } = this.effect;
    for (const instance of engine.instances) instance.#runAt(instance === this ? 1 : 0);
    try {
      engine.advance(encoder, seconds, { simulatedShare });
    } finally {
      for (const instance of engine.instances) instance.#resume();
    }
  }

  #resume(): void {
    this.#runAt(this.#paused || this.#seek ? 0 : this.#speed);
  }

  #runAt(speed: number): void {
    this.#runtime.call((c, engine) => c.mote_set_speed(engine, this.#id, speed));
  }
}
