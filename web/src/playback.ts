// The library's player, its engine, and the measuring of its frames. It lives and dies with a device.
import type { Structs } from "../generated/layouts.ts";
import type { Gpu } from "./device.ts";
import { Effect } from "./effect.ts";
import type { Engine } from "./engine.ts";
import type { Instance, ParamValue, SpawnOptions } from "./instance.ts";
import { MoteError } from "./problems.ts";
import { runSeek } from "./seek.ts";
import { isTimed, privateEngine, sharedEngine } from "./share-group.ts";
import type { Bundle } from "./source.ts";
import type { Shape } from "./surface.ts";
import type { Runtime } from "./wasm/runtime.ts";

/** Fractions of the whole, each above 0 and at most 1. */
export interface Quality {
  simulated: number;
  drawn: number;
  resolution: number;
}

/** @internal */
export interface Frame {
  shape: Shape;
  target: GPUTexture;
  /** Real time since the last frame. */
  seconds: number;
  pointer: [number, number] | undefined;
  mode: "raster" | "compute" | undefined;
}

/** @internal All that it takes to play an effect again on a new device. */
export interface Loaded extends SpawnOptions {
  bundle: Bundle;
  params: Record<string, ParamValue>;
  /** The latest call for each input. */
  inputs: Map<string, (instance: Instance) => void>;
}

const clockResolution = 0.1;

const describeShape = ({ width, height, pixelRatio, viewport }: Shape) => ({
  picture: { width, height, pixelRatio },
  viewport,
});

/** @internal */
export class Playback {
  readonly gpu: Gpu;
  readonly engine: Engine;
  readonly isShared: boolean;
  instance: Instance | undefined;
  transparent = false;

  /** GPU time of the latest frame that has been measured; 0 where it cannot be. */
  milliseconds = 0;

  readonly #runtime: Runtime;
  readonly #player: number;
  readonly #isTimed: boolean;
  /** False while readings fail: the query set was refused, or its timestamps are zero or run backwards. */
  #hasTimestamps: boolean;
  #seek: object | undefined;
  #framesInFlight = 0;
  #lastDone = 0;
  #hasWarned = false;

  private constructor(gpu: Gpu, engine: Engine, isShared: boolean) {
    this.gpu = gpu;
    this.engine = engine;
    this.isShared = isShared;
    this.#isTimed = this.#hasTimestamps = isTimed(gpu);
    this.#runtime = engine.runtime;
    this.#player = this.#runtime.call((c, self, memory) =>
      c.mote_player_create(self, memory.write("MotePlayerDesc", { adapter: gpu.kind })),
    );
  }

  static async create(gpu: Gpu, mayShare: boolean, memoryLimit: number | undefined): Promise<Playback> {
    const isShared = mayShare && memoryLimit === undefined;
    const playback = new Playback(
      gpu,
      await (isShared ? sharedEngine(gpu) : privateEngine(gpu, memoryLimit)),
      isShared,
    );
    await playback.#runtime.gpu.compiler.settled();
    return playback;
  }

  /** Undefined once it is disposed of. */
  get state(): Structs["MotePlayerState"] | undefined {
    if (this.#runtime.engine === 0) return undefined;
    return this.#runtime.try((c, _, memory) => {
      const state = memory.write("MotePlayerState", {});
      c.mote_player_state(this.#player, state);
      return memory.read("MotePlayerState", state);
    });
  }

  /** A browser lets a page submit frames much faster than a slow GPU finishes them. */
  get isBehind(): boolean {
    return this.#framesInFlight >= (this.gpu.kind === "software" ? 2 : 8);
  }

  get fileCamera(): Structs["MoteCamera"] | undefined {
    const id = this.instance?.id;
    if (id === undefined) return undefined;
    return this.#runtime.try((c, engine, memory) => memory.read("MoteCamera", c.mote_instance_camera(engine, id, 0)));
  }

  /** Without one, it goes back to the file's. */
  setCamera(camera?: Structs["MoteCamera"]): void {
    this.#runtime.try((c, _, memory) => {
      if (camera) c.mote_player_set_camera(this.#player, memory.write("MoteCamera", camera));
      else c.mote_player_reset_camera(this.#player);
    });
  }

  configure(wanted: Structs["MotePlayerSettings"]): void {
    // The clock takes in the other players' work, so a player that goes by it has the whole budget.
    const settings = { ...wanted, sharers: this.#hasTimestamps ? wanted.sharers : 1 };
    this.#runtime.try((c, _, memory) =>
      c.mote_player_configure(this.#player, memory.write("MotePlayerSettings", settings)),
    );
  }

  /** The effect that was playing carries on until this one is ready, and stays if it is not good. */
  async load(bundle: Bundle, options: SpawnOptions): Promise<void> {
    const effect = await Effect.load(this.engine, bundle, { staged: true });
    let instance: Instance;
    try {
      instance = effect.spawn(options);
    } catch (error) {
      effect.dispose();
      throw error;
    }
    this.unload();
    this.instance = instance;
    this.#runtime.call((c) => c.mote_player_play(this.#player, instance.id));
  }

  /** What was set while it compiled counts too. */
  async resume(loaded: Loaded): Promise<void> {
    await this.load(loaded.bundle, { seed: loaded.seed });
    if (loaded.place) this.instance?.teleport(loaded.place);
    const params = Object.entries(loaded.params).map(
      ([name, value]) =>
        (each: Instance) =>
          each.set(name, value),
    );
    for (const set of [...params, ...loaded.inputs.values()]) {
      try {
        if (this.instance) set(this.instance);
      } catch (error) {
        // A later version may have dropped or narrowed a param or an input that was set.
        if (!(error instanceof MoteError)) throw error;
      }
    }
  }

  unload(): void {
    this.instance?.effect.dispose();
    this.instance = this.#seek = undefined;
    this.#runtime.try((c) => c.mote_player_close(this.#player));
  }

  restart(): void {
    this.#seek = undefined;
    this.#runtime.call((c) => c.mote_player_restart(this.#player));
  }

  /** From the start, since the page may have changed the instance. `finishSeek` does the work. */
  startSeek(time: number, isThinned: boolean): void {
    this.restart();
    this.#runtime.call((c, _, memory) =>
      c.mote_player_seek(this.#player, time, memory.write("MoteSeekDesc", { isThinned })),
    );
  }

  /** On from the present state, with every tick of a trail drawn, as `mote render` goes from frame to frame. */
  startExactSeek(time: number): void {
    this.#runtime.call((c, _, memory) =>
      c.mote_player_seek(this.#player, time, memory.write("MoteSeekDesc", { history: "all" })),
    );
  }

  finishSeek(shape: Shape): Promise<void> {
    const seek = (this.#seek = {});
    return runSeek(this.#runtime, this.#player, describeShape(shape), () => this.#seek === seek);
  }

  /** Submits a frame. True if more like it would show the same. */
  show({ shape, target, seconds, pointer, mode }: Frame): boolean {
    const { picture, viewport } = describeShape(shape);
    const frame = {
      picture: { ...picture, mode, transparent: this.transparent, target: target.createView(), format: target.format },
      viewport,
      pointer,
      hasPointer: pointer !== undefined,
    };
    const isStill = this.#runtime.submit((encoder) => {
      this.#runtime.call((c, _, memory) =>
        c.mote_player_frame(
          this.#player,
          this.#runtime.lendEncoder(encoder),
          seconds,
          memory.write("MotePlayerFrame", frame),
        ),
      );
      if (this.#isTimed) this.#readTimings(encoder);
      return this.#runtime.try(
        (c, _, memory) =>
          c.mote_player_is_still(this.#player, memory.write("MotePlayerFrame", { viewport })) ||
          c.mote_player_is_idle(this.#player),
      );
    });
    void this.#awaitFrame();
    if (!this.#hasWarned && this.state?.drawStats.droppedFraction) {
      this.#hasWarned = true;
      console.warn("mote: more particles are in view than this device has room to sort, so some are left out");
    }
    return isStill !== 0;
  }

  dispose(): void {
    this.instance = this.#seek = undefined;
    if (this.#runtime.engine !== 0) this.#runtime.c.mote_player_destroy(this.#player);
    this.engine.dispose();
  }

  #readTimings(encoder: GPUCommandEncoder): void {
    const reading = this.#runtime.call((c, engine) => c.mote_read_timings(engine, this.#runtime.lendEncoder(encoder)));
    if (this.#hasTimestamps) this.#runtime.c.mote_player_watch(this.#player, reading, 0);
    this.#runtime.answerTo(reading).then(
      ({ milliseconds }) => {
        this.#hasTimestamps = true;
        this.milliseconds = milliseconds;
      },
      () => (this.#hasTimestamps = false),
    );
  }

  async #awaitFrame(): Promise<void> {
    const submitted = performance.now();
    const hadTimestamps = this.#hasTimestamps;
    this.#framesInFlight += 1;
    await this.gpu.device.queue.onSubmittedWorkDone().catch(() => undefined);
    this.#framesInFlight -= 1;
    const began = Math.max(submitted, this.#lastDone);
    this.#lastDone = performance.now();
    if (hadTimestamps || this.#runtime.engine === 0) return;
    // Given 0, the player goes by the frame rate.
    this.milliseconds = this.gpu.hasSlowWaits ? 0 : Math.max(this.#lastDone - began, clockResolution);
    this.#runtime.c.mote_player_watch(this.#player, 0, this.milliseconds);
  }
}
