import type { Structs } from "../generated/layouts.ts";
import type { Engine } from "./engine.ts";
import { Instance, type SpawnOptions } from "./instance.ts";
import { MoteError } from "./problems.ts";
import { Bundle, type Source } from "./source.ts";
import { inOwnTask } from "./tasks.ts";
import type { Runtime } from "./wasm/runtime.ts";
import type { Given } from "./wasm/structs.ts";

export interface ParamInfo {
  name: string;
  /** The default, at time 0: 1, 3 or 4 numbers. */
  value: number[];
  min: number;
  max: number;
  /** The default is a curve or an expression, which it follows until it is set. */
  isAnimated: boolean;
  /** More than the appearance depends on it. */
  isSimulated: boolean;
  /** Births that do not recur read it, so a new value shows only after a restart. */
  needsRestart: boolean;
}

export interface EffectInfo {
  stepsPerSecond: number;
  /** How many steps of one instance a submit can take with no risk of a driver's time-out. */
  stepsPerSubmit: number;
  params: ParamInfo[];
  emitters: { name: string; capacity: number }[];
  /** The points and meshes that each instance must be given: see `Instance.setPoints`. */
  inputs: { name: string; isMesh: boolean }[];
  /** With their sub-emitters. They are not among `emitters`, and a burst on one does nothing. */
  disabledEmitters: { name: string }[];
  /** What was subtracted from its point clouds that are in survey coordinates. */
  surveyOrigin: number[];
  /** How much of the past the trails of its `[view]` show; 0 without trails. */
  trailSeconds: number;
  /** It wants `Engine.collideWith`. */
  collidesWithDepth: boolean;
  /** It has distortion or a liquid, and so wants a view's `color`. */
  refracts: boolean;
  /** Some particles interact: their steps are costly, and are never thinned. */
  hasCrowds: boolean;
  /** Its `[view]` depends on the time or the params: see `Instance.scene`. */
  isSceneAnimated: boolean;
}

/** What stays the same across an effect's reloads. */
export interface CompileOptions {
  staged: boolean;
  views?: Given<Structs["MoteViewDesc"]>[];
  textures?: Record<string, GPUTexture>;
}

/**
 * The library reads files, and its own deferred parts, as it meets them, and a browser cannot wait. So it is tried until
 * it wants no more.
 */
async function compile<T>(
  runtime: Runtime,
  bundle: Bundle,
  { staged, textures = {} }: CompileOptions,
  load: (source: Given<Structs["MoteSource"]>) => T,
): Promise<T> {
  for (;;) {
    const { result, wanted, loading, isFinal } = await inOwnTask(() => {
      const result = runtime.try(() => load(bundle.describe(staged, textures)));
      const { wanted } = runtime.outcome;
      // A model will need it, and each try copies the model.
      if (wanted.some(({ isMesh, isPoints }) => isMesh || isPoints)) runtime.deferred.request();
      const { loading } = runtime.deferred;
      const isFinal = Boolean(result) || (wanted.length === 0 && !loading);
      if (isFinal) runtime.check();
      return { result, wanted, loading, isFinal };
    });
    if (isFinal) {
      await runtime.gpu.compiler.settled();
      return result;
    }
    const [failure] = await Promise.all([loading, bundle.addAll(wanted)]);
    if (failure) throw new MoteError(failure);
  }
}

/** A compiled effect. All of its instances share one set of buffers, dispatches and draws. */
export class Effect {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly id: bigint;
  /** @internal */
  emitterNames: string[] = [];
  /** @internal What it wants of a host's scene, without the cost of `info`. */
  needs = { depth: false, color: false };
  /** @internal Ends hot reloading. */
  unwatch: (() => void) | undefined;
  readonly #options: CompileOptions;
  #reloading: Promise<unknown> = Promise.resolve();

  private constructor(engine: Engine, id: bigint, options: CompileOptions) {
    this.engine = engine;
    this.id = id;
    this.#options = options;
    engine.effects.set(id, this);
  }

  /** @internal */
  static async load(engine: Engine, bundle: Bundle, options: CompileOptions): Promise<Effect> {
    const { runtime } = engine;
    const id = await compile(runtime, bundle, options, (source) => {
      const compiled = runtime.c.mote_compile(
        runtime.engine,
        runtime.memory.write("MoteCompileDesc", { source, views: options.views }),
      );
      return compiled === 0 ? 0n : runtime.c.mote_load_compiled(runtime.engine, compiled);
    });
    const effect = new Effect(engine, id, options);
    try {
      effect.#checkShaders();
      effect.#readInfo();
    } catch (error) {
      effect.dispose();
      throw error;
    }
    return effect;
  }

  get info(): EffectInfo {
    const { runtime } = this.engine;
    const info = runtime.memory.read(
      "MoteEffectInfo",
      runtime.call((c, engine) => c.mote_info(engine, this.id)),
    );
    const params = info.params.map((param) => ({ ...param, value: [...param.value] }));
    return { ...info, params, surveyOrigin: Array.from(info.surveyOrigin) };
  }

  /** Its clock starts with the next `update`. */
  spawn(options: SpawnOptions = {}): Instance {
    if ("length" in options) throw new MoteError("give a place as { place }");
    return Instance.spawn(this, options);
  }

  /**
   * Puts a new version in this one's place. Changing a number compiles nothing, and instances carry on where they can.
   * If it rejects, the old version stays.
   */
  async reload(source: Source): Promise<void> {
    await this.reloadFrom(Bundle.open(source));
  }

  /** @internal */
  reloadFrom(bundle: Promise<Bundle>): Promise<void> {
    const { runtime } = this.engine;
    // One at a time, so that the last to be asked for is the one that stays.
    const done = Promise.allSettled([this.#reloading, bundle]).then(async () => {
      await compile(runtime, await bundle, this.#options, (source) =>
        runtime.c.mote_reload(runtime.engine, this.id, runtime.memory.write("MoteSource", source)),
      );
      this.#checkShaders();
      runtime.call((c, engine) => c.mote_finish_reload(engine, this.id));
      this.#readInfo();
    });
    return (this.#reloading = done);
  }

  /** With its instances. */
  dispose(): void {
    this.unwatch?.();
    this.engine.effects.delete(this.id);
    const { runtime } = this.engine;
    if (runtime.engine !== 0) runtime.try((c, engine) => c.mote_unload(engine, this.id));
  }

  #readInfo(): void {
    const { emitters, collidesWithDepth, refracts } = this.info;
    this.emitterNames = emitters.map(({ name }) => name);
    this.needs = { depth: collidesWithDepth, color: refracts };
  }

  #checkShaders(): void {
    this.engine.runtime.try((c, engine) => c.mote_state(engine, this.id));
    this.engine.runtime.check();
  }
}
