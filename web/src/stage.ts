// An engine that shows one effect as its [view] says, at a quality that the GPU can hold. It lives and dies with a device.
import type { Gpu } from "./device.ts";
import { Effect } from "./effect.ts";
import { Engine } from "./engine.ts";
import type { Instance, ParamValue, SpawnOptions } from "./instance.ts";
import { MoteError } from "./problems.ts";
import type { Bundle } from "./source.ts";
import type { Shape } from "./surface.ts";
import type { Runtime } from "./wasm/runtime.ts";

/** Shares of the whole, each above 0 and at most 1. */
export interface Quality {
  simulated: number;
  drawn: number;
  resolution: number;
}

/** @internal */
export interface Frame {
  shape: Shape;
  target: GPUTexture;
  /** Real time since the last frame, and how much of it passes in the effect. */
  seconds: number;
  playing: boolean;
  pointer: [number, number] | undefined;
  /** The GPU is shared among this many. */
  players: number;
}

/** @internal All that it takes to play an effect again on a new device. */
export interface Loaded extends SpawnOptions {
  bundle: Bundle;
  params: Record<string, ParamValue>;
}

const fullQuality: Quality = { simulated: 1, drawn: 1, resolution: 1 };
const millisecondsOnGpu = 12;
const millisecondsOnCpu = 24;
const clockResolution = 0.1;

/** @internal */
export class Stage {
  readonly gpu: Gpu;
  readonly engine: Engine;
  instance: Instance | undefined;
  adaptive = true;
  transparent = false;

  /** GPU time of the latest frame that has been measured; 0 where it cannot be. */
  milliseconds = 0;

  readonly #runtime: Runtime;
  readonly #stage: number;
  readonly #isTimed: boolean;
  /** False while readings fail: the query set was refused, or its timestamps are zero or run backwards. */
  #hasTimestamps: boolean;
  #governor = 0;
  #awaitsDepth = false;
  #governedParticles = 0;
  #framesInFlight = 0;
  #lastDone = 0;

  private constructor(gpu: Gpu, engine: Engine, isTimed: boolean) {
    this.gpu = gpu;
    this.engine = engine;
    this.#isTimed = this.#hasTimestamps = isTimed;
    this.#runtime = engine.runtime;
    this.#stage = this.#runtime.call((c, self) => c.mote_stage_create(self));
  }

  static async create(gpu: Gpu, memoryLimit: number | undefined): Promise<Stage> {
    const isTimed = gpu.device.features.has("timestamp-query");
    const stage = new Stage(gpu, await Engine.start({ device: gpu.device, memoryLimit }, isTimed), isTimed);
    await stage.#runtime.gpu.compiler.settled();
    return stage;
  }

  get quality(): Quality {
    if (!this.adaptive || this.#governor === 0) return fullQuality;
    return this.#runtime.try((c, _, memory) => {
      const quality = memory.write("MoteQuality", {});
      c.mote_governor_quality(this.#governor, quality);
      return memory.read("MoteQuality", quality);
    });
  }

  /** A browser lets a page submit frames much faster than a slow GPU finishes them. */
  get isBehind(): boolean {
    return this.#framesInFlight >= (this.gpu.kind === "software" ? 2 : 8);
  }

  /** The effect that was playing carries on until this one is ready, and stays if it is not good. */
  async load(bundle: Bundle, options: SpawnOptions): Promise<void> {
    const effect = await Effect.load(this.engine, bundle, true);
    let instance: Instance;
    try {
      instance = effect.spawn(options);
    } catch (error) {
      effect.dispose();
      throw error;
    }
    this.unload();
    this.instance = instance;
    this.#governedParticles = 0;
    this.#awaitsDepth = effect.info.collidesWithDepth;
    this.clearTrails();
  }

  /** What was set while it compiled counts too. */
  async resume(loaded: Loaded): Promise<void> {
    await this.load(loaded.bundle, { seed: loaded.seed });
    if (loaded.place) this.instance?.teleport(loaded.place);
    for (const [name, value] of Object.entries(loaded.params)) {
      try {
        this.instance?.set(name, value);
      } catch (error) {
        // A later version may have dropped or narrowed a param that was set.
        if (!(error instanceof MoteError)) throw error;
      }
    }
  }

  unload(): void {
    this.instance?.effect.dispose();
    this.instance = undefined;
  }

  clearTrails(): void {
    this.#runtime.try((c) => c.mote_stage_clear_trails(this.#stage));
  }

  /** Unless it is `exact`, it goes at the present quality. */
  async seek(instance: Instance, time: number, shape: Shape, exact: boolean): Promise<void> {
    this.engine.viewport = shape.viewport;
    this.#govern(instance.effect, shape);
    while (!this.#offerDepth(instance.effect, shape)) await this.#runtime.gpu.compiler.settled();
    this.clearTrails();
    await instance.travel(time, {
      simulatedShare: exact ? 1 : this.quality.simulated,
      visitedSeconds: instance.effect.info.trailSeconds,
      visit: (encoder, seconds) => this.#render(encoder, instance.effect, shape, seconds),
    });
  }

  /** Submits a frame. False if some of it was left out, for pipelines that are still compiling. */
  show(instance: Instance, frame: Frame): boolean {
    const { effect } = instance;
    const { shape } = frame;
    const { stepsPerSubmit, stepsPerSecond } = effect.info;
    // A high speed must not make a frame too much work for one submit.
    const longest = Math.max(stepsPerSubmit / stepsPerSecond, frame.seconds) / Math.max(instance.speed, 1);
    const seconds = frame.playing ? Math.min(frame.seconds, longest) : 0;
    this.#govern(effect, shape);
    if (!this.#offerDepth(effect, shape)) return false;
    this.#runtime.gpu.skippedDraw = false;
    this.#runtime.submit((encoder) => {
      const pointer = frame.pointer && this.#aim(effect, shape, frame.pointer);
      this.engine.advance(encoder, seconds, {
        viewport: shape.viewport,
        pointer,
        simulatedShare: this.quality.simulated,
      });
      this.#render(encoder, effect, shape, seconds * instance.speed, frame.target);
      if (this.#isTimed) this.#readTimings(encoder, frame);
    });
    void this.#awaitFrame(frame);
    return !(this.#runtime.gpu.skippedDraw as boolean);
  }

  dispose(): void {
    this.instance = undefined;
    this.#governor = 0;
    this.engine.dispose();
  }

  /** A first guess goes by the size of the effect, and so is made again when that has changed much. */
  #govern(effect: Effect, { width, height }: Shape): void {
    const particles = effect.capacity;
    if (particles <= 2 * this.#governedParticles) return;
    this.#governedParticles = particles;
    this.#governor = this.#runtime.try((c, _, memory) => {
      c.mote_governor_destroy(this.#governor);
      return c.mote_governor_create(
        memory.write("MoteGovernorDesc", { adapter: this.gpu.kind, particles, width, height }),
      );
    });
  }

  /** Drawing gives the engine the solids' depth, which the first steps need too. False while that is compiling. */
  #offerDepth(effect: Effect, shape: Shape): boolean {
    if (!this.#awaitsDepth) return true;
    this.#runtime.gpu.skippedDraw = false;
    this.#runtime.submit((encoder) => this.#render(encoder, effect, shape, 0));
    this.clearTrails();
    this.#awaitsDepth = this.#runtime.gpu.skippedDraw;
    return !this.#awaitsDepth;
  }

  #aim(effect: Effect, { viewport }: Shape, [x, y]: [number, number]): ArrayLike<number> {
    return this.#runtime.try((c, engine, memory) => {
      const inputs = memory.write("MoteInputs", { viewport });
      c.mote_aim_pointer(engine, effect.id, x, y, inputs);
      return memory.read("MoteInputs", inputs).pointer;
    });
  }

  #render(encoder: GPUCommandEncoder, effect: Effect, shape: Shape, seconds: number, target?: GPUTexture): void {
    const { transparent, quality } = this;
    const frame = { ...shape, seconds, transparent, quality, target: target?.createView(), format: target?.format };
    this.#runtime.call((c, _, memory) =>
      c.mote_stage_render(
        this.#stage,
        this.#runtime.lendEncoder(encoder),
        effect.id,
        memory.write("MoteStageFrame", frame),
      ),
    );
  }

  #readTimings(encoder: GPUCommandEncoder, frame: Frame): void {
    const reading = this.#runtime.call((c, engine) => c.mote_read_timings(engine, this.#runtime.lendEncoder(encoder)));
    if (this.#hasTimestamps) this.#watch(frame, frame.players, reading, 0);
    this.#runtime.answerTo(reading).then(
      ({ milliseconds }) => {
        this.#hasTimestamps = true;
        this.milliseconds = milliseconds;
      },
      () => (this.#hasTimestamps = false),
    );
  }

  async #awaitFrame(frame: Frame): Promise<void> {
    const submitted = performance.now();
    const isTimed = this.#hasTimestamps;
    this.#framesInFlight += 1;
    await this.gpu.device.queue.onSubmittedWorkDone().catch(() => undefined);
    this.#framesInFlight -= 1;
    const began = Math.max(submitted, this.#lastDone);
    this.#lastDone = performance.now();
    if (isTimed) return;
    // This takes in the other players' work, so it has the whole budget. Given 0, the governor goes by the frame rate.
    this.milliseconds = this.gpu.hasSlowWaits ? 0 : Math.max(this.#lastDone - began, clockResolution);
    this.#watch(frame, 1, 0, this.milliseconds);
  }

  #watch({ playing, seconds }: Frame, sharers: number, reading: number, milliseconds: number): void {
    if (!this.adaptive || !playing || this.#governor === 0) return;
    const budget = this.gpu.kind === "software" ? millisecondsOnCpu : millisecondsOnGpu;
    this.#runtime.c.mote_governor_set_target(this.#governor, budget / sharers);
    this.#runtime.c.mote_governor_watch(this.#governor, reading, milliseconds, seconds);
  }
}
