import { Effect } from "./effect.ts";
import type { Instance } from "./instance.ts";
import { MoteError } from "./problems.ts";
import { checkDevice } from "./requirements.ts";
import { Bundle, type Source } from "./source.ts";
import { Runtime } from "./wasm/runtime.ts";

export interface EngineOptions {
  /** Default limits and no optional features are enough. A compatibility device is refused. */
  device: GPUDevice;
  /** Bytes of GPU memory past which effects are refused: 2 GiB by default. A browser does not say how much there is. */
  memoryLimit?: number | undefined;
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

export interface ViewOptions {
  /** From world space to the camera's: 16 numbers, column-major. */
  view: ArrayLike<number>;
  /** With depth from 0, near, to 1, far. */
  projection: ArrayLike<number>;
  /** Or from 1, near, to 0, far. */
  reversedDepth?: boolean;
  /** For draws that are `lit`: the way that it shines, and linear colours. */
  light?: { direction: ArrayLike<number>; color: ArrayLike<number>; ambient: ArrayLike<number> };
  /** The colour attachment of the pass that will be drawn in. Only its size, format and sample count are used. */
  target: Pick<GPUTexture, "width" | "height" | "format"> & { sampleCount?: number };
  /** That pass's depth attachment, with your scene in it. If it can be bound as a texture, drawing is exact and faster, and edges can be soft. */
  depth?: GPUTexture;
  /** Pixels along a CSS pixel. */
  pixelRatio?: number;
  /** Below 1, only about this share of the particles are drawn, brighter. */
  drawnShare?: number;
}

/** Good until the next `update` or `submitted`. */
export interface View {
  /** Opaque particles write depth. Changes its pipeline and bind group 0. */
  draw(pass: GPURenderPassEncoder): void;
}

const textureBinding = 4;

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
  readonly instances = new Set<Instance>();
  /** @internal The latest, which a seek goes by. */
  viewport: readonly [number, number] = [1280, 720];
  readonly #depthViews = new WeakMap<GPUTexture, GPUTextureView>();

  private constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  static create(options: EngineOptions): Promise<Engine> {
    return Engine.start(options, false);
  }

  /** @internal */
  static async start({ device, memoryLimit = 2 ** 31 }: EngineOptions, timed: boolean): Promise<Engine> {
    if (!(device as GPUDevice | undefined)?.queue) throw new MoteError("an engine needs { device }, a GPUDevice");
    await checkDevice(device);
    const avoidsIdleWorkgroups = (device.adapterInfo as GPUAdapterInfo | undefined)?.architecture === "swiftshader";
    const desc = { memoryLimit, nanosecondsPerTimestamp: timed ? 1 : 0, avoidsIdleWorkgroups };
    return new Engine(await Runtime.start(device, desc));
  }

  /** Bytes of GPU memory in use. */
  get memory(): number {
    return Number(this.runtime.try((c, engine) => c.mote_memory(engine)));
  }

  /** Fetches and compiles, without blocking. Rejects with a `MoteError` that has every problem. */
  async load(source: Source): Promise<Effect> {
    return Effect.load(this, await Bundle.open(source), false);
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
    const desc = this.#describe(options);
    this.runtime.call((c, engine, memory) =>
      c.mote_collide_with(engine, this.runtime.lendEncoder(encoder), memory.write("MoteViewDesc", desc)),
    );
  }

  /** Records one camera's compute work: outside any pass, and after your scene's depth is finished. */
  prepare(encoder: GPUCommandEncoder, options: ViewOptions): View {
    const desc = this.#describe(options);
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
    this.instances.clear();
    this.runtime.dispose();
  }

  #describe({ view, projection, reversedDepth, light, target, depth, pixelRatio, drawnShare }: ViewOptions) {
    if ([target, depth].some((each) => each instanceof GPUTextureView))
      throw new MoteError("the target and the depth are textures, not views");
    if (depth && (depth.width !== target.width || depth.height !== target.height))
      throw new MoteError("the depth and the target differ in size");
    return {
      viewFromWorld: view,
      clipFromView: projection,
      reversedDepth,
      width: target.width,
      height: target.height,
      colorFormat: target.format,
      samples: target.sampleCount ?? depth?.sampleCount,
      depthFormat: depth?.format,
      depth: depth && this.#viewOf(depth),
      lightDirection: light?.direction,
      lightColor: light?.color,
      ambient: light?.ambient,
      pixelRatio,
      drawnShare,
    };
  }

  #viewOf(depth: GPUTexture): GPUTextureView | undefined {
    if ((depth.usage & textureBinding) === 0) return undefined;
    const view = this.#depthViews.get(depth) ?? depth.createView({ aspect: "depth-only" });
    this.#depthViews.set(depth, view);
    return view;
  }
}
