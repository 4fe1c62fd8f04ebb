import { Effect } from "./effect.ts";
import { Instance } from "./instance.ts";
import { InstanceRegistry } from "./instance-registry.ts";
import { numbersIn, vectorOf } from "./numbers.ts";
import { MoteError } from "./problems.ts";
import { checkDevice } from "./requirements.ts";
import { Bundle, watch, type Source } from "./source.ts";
import { viewOf } from "./textures.ts";
import { describeFormats, describeView, type View, type ViewFormats, type ViewOptions } from "./view.ts";
import { Runtime } from "./wasm/runtime.ts";
import { describeCollider, type Collider, type ParticleEvent } from "./world.ts";

export interface EngineOptions {
  /** Default limits and no optional features are enough. A compatibility device is refused. */
  device: GPUDevice;
  /** Bytes of GPU memory past which effects are refused: 2 GiB by default. A browser does not say how much there is. */
  memoryLimit?: number | undefined;
  /** The most events that one update can report: 8192 by default. Those of 16 such updates can wait to be taken. */
  maxEvents?: number | undefined;
  /** The most steps of a warm-up that one update records. If it is low, a prewarmed effect appears later and no frame is long. */
  maxWarmUpSteps?: number | undefined;
  /**
   * An engine on the same device, whose pipelines, textures and memory limit this one uses too. Either may be disposed
   * of first. Submit one's frame before recording another's.
   */
  sharesWith?: Engine | undefined;
}

/** What effects can read as `viewport` and `pointer`. */
export interface Inputs {
  /** In CSS pixels. */
  viewport?: readonly [number, number];
  /** In world space. */
  pointer?: ArrayLike<number> | undefined;
  /** Below 1, only about this share of the particles live, and they are drawn brighter. */
  simulatedShare?: number;
}

export interface EngineLoadOptions {
  /** The load also waits for the pipelines that these views will need, so that particles show in the first frame. */
  views?: readonly ViewFormats[] | undefined;
  /**
   * Textures of your own, by the file names that draws give as their `texture`. What a shader reads from them is taken
   * as linear, with straight alpha. The next `prepare` copies them, and `refreshTexture` does so again.
   */
  textures?: Record<string, GPUTexture> | undefined;
}

/**
 * Simulates and draws effects by recording into your encoders. A frame is:
 *
 *     engine.update(encoder, seconds);
 *     const view = engine.prepare(encoder, { view, projection, target, depth });
 *     view.draw(pass);
 *     engine.submitted(); // after the queue's submit
 */
export class Engine {
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly instances = new InstanceRegistry();
  /** @internal */
  readonly effects = new Map<bigint, Effect>();
  /** @internal The latest, which a seek goes by. */
  viewport: readonly [number, number] = [1280, 720];
  #droppedEvents = 0;

  private constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  static create(options: EngineOptions): Promise<Engine> {
    return Engine.start(options, false);
  }

  /** @internal */
  static async start(options: EngineOptions, timed: boolean): Promise<Engine> {
    const { device, memoryLimit = 2 ** 31, maxEvents, maxWarmUpSteps, sharesWith } = options;
    if (!(device as GPUDevice | undefined)?.queue) throw new MoteError("an engine needs { device }, a GPUDevice");
    await checkDevice(device);
    const avoidsIdleWorkgroups = (device.adapterInfo as GPUAdapterInfo | undefined)?.architecture === "swiftshader";
    const desc = {
      memoryLimit,
      maxEvents,
      maxWarmUpSteps,
      nanosecondsPerTimestamp: timed ? 1 : 0,
      avoidsIdleWorkgroups,
    };
    return new Engine(await Runtime.start(device, desc, sharesWith?.runtime));
  }

  /** Bytes of GPU memory in use, by it and the engines that it shares with. */
  get memory(): number {
    return Number(this.runtime.try((c, engine) => c.mote_memory(engine)));
  }

  /** Fetches and compiles, without blocking. Rejects with a `MoteError` that has every problem. */
  async load(source: Source, { views = [], textures = {} }: EngineLoadOptions = {}): Promise<Effect> {
    const options = { staged: false, views: views.map(describeFormats), textures };
    const loading = Bundle.open(source).then((bundle) => Effect.load(this, bundle, options));
    const unwatch = watch(source, loading, async (next) => (await loading).reload(next));
    return Object.assign(await loading, { unwatch });
  }

  /** Copies a texture of your own again, outside any pass, after its contents have changed. */
  refreshTexture(encoder: GPUCommandEncoder, texture: GPUTexture): void {
    this.runtime.call((c, engine, memory) =>
      c.mote_refresh_texture(engine, this.runtime.lendEncoder(encoder), memory.lend(viewOf(texture))),
    );
  }

  /** Replaces those that `collide_world` meets: at most 512, as they will be at the end of the next `update`. */
  setColliders(colliders: readonly Collider[]): void {
    const list = { colliders: colliders.map(describeCollider) };
    this.runtime.call((c, engine, memory) => c.mote_set_colliders(engine, memory.write("MoteColliders", list)));
  }

  /**
   * Floating origin: this point becomes the origin. It is subtracted from the positions of all instances, particles,
   * colliders and waiting bursts and events. Points that an effect's file or params give are not changed.
   */
  shiftOrigin(offset: ArrayLike<number>): void {
    const numbers = Float32Array.from(vectorOf(numbersIn(offset), "the offset") ?? []);
    this.runtime.call((c, engine, memory) => c.mote_shift_origin(engine, memory.copy(numbers)));
  }

  /** The events that have arrived since the last call, each once, of effects that are still loaded. They come a few frames late. */
  takeEvents(): ParticleEvent[] {
    const { runtime } = this;
    const { events, dropped } = runtime.memory.read(
      "MoteEvents",
      runtime.call((c, engine) => c.mote_take_events(engine)),
    );
    this.#droppedEvents += dropped;
    return events.flatMap(({ effect: effectId, ...event }) => {
      const effect = this.effects.get(effectId);
      if (!effect) return [];
      const instance = this.instances.get(event.instance) ?? new Instance(effect, event.instance);
      return { ...event, instance, emitter: effect.emitterNames[event.emitter] ?? "" } as ParticleEvent;
    });
  }

  /** How many events were past `maxEvents`, in all, as of the last `takeEvents`. */
  get droppedEvents(): number {
    return this.#droppedEvents;
  }

  /** Advances every instance. Of a frame longer than 0.25 s, the rest is dropped. */
  update(
    encoder: GPUCommandEncoder,
    seconds: number,
    { viewport = this.viewport, pointer, simulatedShare }: Inputs = {},
  ): void {
    if (!(encoder instanceof GPUCommandEncoder)) throw new MoteError("update takes an encoder, and then seconds");
    this.viewport = viewport;
    const inputs = { viewport, pointer, hasPointer: pointer !== undefined, simulatedShare };
    this.runtime.call((c, engine, memory) =>
      c.mote_update(engine, this.runtime.lendEncoder(encoder), seconds, memory.write("MoteInputs", inputs)),
    );
  }

  /** Copies your scene's finished depth, outside any pass. `collide_depth` meets that in all later updates. */
  collideWith(encoder: GPUCommandEncoder, options: ViewOptions): void {
    const desc = describeView(options);
    this.runtime.call((c, engine, memory) =>
      c.mote_collide_with(engine, this.runtime.lendEncoder(encoder), memory.write("MoteViewDesc", desc)),
    );
  }

  /** Records one camera's compute work: outside any pass, and after your scene's depth is finished. */
  prepare(encoder: GPUCommandEncoder, options: ViewOptions): View {
    const desc = describeView(options);
    const id = this.runtime.call((c, engine, memory) =>
      c.mote_prepare(engine, this.runtime.lendEncoder(encoder), memory.write("MoteViewDesc", desc)),
    );
    return {
      draw: (pass) => void this.runtime.call((c, engine, memory) => c.mote_draw(engine, memory.lend(pass), id)),
    };
  }

  /**
   * The largest fraction of the particles that any view since the last call has left out, because more had to be sorted
   * than the device has room for. The rest make up for them.
   */
  async droppedFraction(): Promise<number> {
    const { runtime } = this;
    const { drawStats } = await runtime.submitInTurn((encoder) =>
      runtime.answerTo(runtime.call((c, engine) => c.mote_read_draw_stats(engine, runtime.lendEncoder(encoder)))),
    );
    return drawStats.droppedFraction;
  }

  /** Call once all that was recorded has been submitted. */
  submitted(): void {
    this.runtime.submitted();
  }

  /** Frees all of its effects and instances. The device stays yours. */
  dispose(): void {
    for (const effect of this.effects.values()) effect.unwatch?.();
    this.runtime.dispose();
  }
}
