import * as THREE from "three/webgpu";
import { MoteError, type BurstOptions, type Engine, type Instance, type ParamValue, type Source } from "../index.ts";
import { MeshInput } from "./mesh-input.ts";
import { ParticleRenderer } from "./particle-renderer.ts";

type Vector = THREE.Vector2 | THREE.Vector3 | THREE.Vector4;
type Value = ParamValue | THREE.Color | Vector;

/** Any of an effect's params. Where one takes several numbers, it also takes a Color or a vector. */
export type ParticleParams<Params> = unknown extends Params
  ? Record<string, Value>
  : { [Name in keyof Params]?: Params[Name] extends number ? number : Value };

export interface ParticlesOptions<Params = unknown> {
  params?: ParticleParams<Params>;
  /** The meshes for modules that name an `input`. */
  inputs?: Record<string, THREE.Mesh | null | undefined>;
  /** Read when it loads. By default the file's for the first object that shows it, and another for each later one. */
  seed?: number;
  /** Fire and forget: once it is `done`, it leaves its parent and is disposed of. */
  destroyWhenDone?: boolean;
}

export type BurstPlace = { [Key in keyof BurstOptions]?: BurstOptions[Key] | THREE.Vector3 };

export type LoadedParticles = Particles & { instance: Instance };

/** React Three Fiber's types know only WebGLRenderer. */
type Renderer = Pick<THREE.WebGPURenderer, "getPixelRatio">;

const optionNames = ["params", "inputs", "seed", "destroyWhenDone"];

const warn = (error: unknown) => console.warn(`mote: ${(error as Error).message}`);

const numbersOf = <T>(value: T | THREE.Color | Vector) =>
  value instanceof Object && "toArray" in value ? value.toArray() : value;

const paramOf = (value: Value) =>
  numbersOf<ParamValue>(
    typeof value === "string" && Object.hasOwn(THREE.Color.NAMES, value) ? new THREE.Color(value) : value,
  );

// three.js draws none of this. It gets the object culled by visibility and layers, and sorted, like any other.
const noPoints = new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute([], 3));
const transparent = new THREE.PointsMaterial({ transparent: true });

/** An effect in a three.js scene. It runs while it is being rendered. */
export class Particles<Params = unknown> extends THREE.Points {
  readonly isParticles = true;
  /** Once it has loaded. If that fails, the reason goes to the console too. */
  readonly ready: Promise<this>;
  /** Undefined until it is ready. Its place, visibility and pausing belong to this object. */
  instance: Instance | undefined;
  paused = false;
  /** From 0 to 64. */
  speed = 1;
  /** These two are as in the options. */
  seed: number | undefined;
  destroyWhenDone: boolean;

  readonly #renderer: Renderer;
  readonly #source: Source<Params>;
  readonly #life = new AbortController();
  readonly #place = new THREE.Matrix4();
  #params: Record<string, Value> = {};
  #inputs = new Map<string, MeshInput>();

  constructor(renderer: Renderer, source: Source<Params>, options: ParticlesOptions<Params> = {}) {
    super(noPoints, transparent);
    if (!(renderer instanceof Object && "getPixelRatio" in renderer))
      throw new MoteError("Particles takes the renderer, and then the effect");
    const unknown = Object.keys(options).find((name) => !optionNames.includes(name));
    if (unknown) throw new MoteError(`Particles has no option '${unknown}'; it has ${optionNames.join(", ")}`);
    this.frustumCulled = false;
    this.#renderer = renderer;
    this.#source = source;
    this.seed = options.seed;
    this.destroyWhenDone = options.destroyWhenDone ?? false;
    this.params = options.params;
    this.inputs = options.inputs;
    this.ready = this.#load();
    this.ready.catch(warn);
  }

  /** The engine of its renderer, for colliders and events. */
  get engine(): Engine | undefined {
    return this.instance?.effect.engine;
  }

  /** Those that have been given. Assigning replaces them: one that is left out or refused has its default. */
  get params(): ParticleParams<Params> {
    return Object.freeze({ ...this.#params }) as ParticleParams<Params>;
  }

  set params(params: ParticleParams<Params> | undefined) {
    const given = Object.entries((params ?? {}) as Record<string, Value | undefined>);
    const before = Object.keys(this.#params);
    this.#params = {};
    for (const [name, value] of given) {
      try {
        if (value !== undefined) this.#set(name, value);
      } catch (error) {
        // In React Three Fiber, an exception would unmount the page.
        warn(new Error(`params.${name}: ${(error as Error).message}`));
      }
    }
    for (const name of before) if (!Object.hasOwn(this.#params, name)) this.instance?.reset(name);
  }

  get inputs(): Readonly<Record<string, THREE.Mesh>> {
    return Object.freeze(Object.fromEntries([...this.#inputs].map(([name, { mesh }]) => [name, mesh])));
  }

  set inputs(inputs: ParticlesOptions["inputs"]) {
    const before = this.#inputs;
    this.#inputs = new Map();
    for (const [name, mesh] of Object.entries(inputs ?? {})) {
      if (!mesh) continue;
      if (!("isMesh" in (mesh as object))) throw new MoteError(`inputs.${name} must be a Mesh or a SkinnedMesh`);
      const known = before.get(name);
      this.#inputs.set(name, known?.mesh === mesh ? known : new MeshInput(name, mesh));
    }
  }

  /** None are alive, and none are to come. The answer is a few frames late. */
  get done(): boolean {
    return this.instance?.done ?? false;
  }

  /** One of the effect's `[params]`. */
  set<Name extends keyof ParticleParams<Params> & string>(
    name: Name,
    value: NonNullable<ParticleParams<Params>[Name]>,
  ): void {
    this.#set(name, value);
  }

  /** In world space, and by default where it is now. The emitter and all that it triggers must have a `capacity`. */
  burst(emitter: string, count: number, where: THREE.Vector3 | BurstPlace = {}): void {
    const { position, normal, velocity }: BurstPlace = "isVector3" in where ? { position: where } : where;
    const options = {
      position: numbersOf(position ?? this.getWorldPosition(new THREE.Vector3())),
      normal: numbersOf(normal),
      velocity: numbersOf(velocity),
    };
    this.#whenReady((instance) => instance.burst(emitter, count, options));
  }

  /** Ends its rates and bursts until a restart, and lets the living finish. */
  stop(): void {
    this.#whenReady((instance) => instance.stop());
  }

  restart(): void {
    this.#whenReady((instance) => instance.restart());
  }

  /** Goes to where its transform now puts it, with no births on the way. */
  teleport(): void {
    this.updateWorldMatrix(true, false);
    this.instance?.teleport(this.#place.copy(this.matrixWorld).elements);
  }

  override clone(recursive?: boolean): this {
    const { params, inputs, seed, destroyWhenDone } = this;
    const copy = new Particles<Params>(this.#renderer, this.#source, { params, inputs, seed, destroyWhenDone });
    return Object.assign(copy.copy(this, recursive), { paused: this.paused, speed: this.speed }) as this;
  }

  override dispose(): void {
    this.dispatchEvent({ type: "dispose" });
    this.#life.abort();
    this.instance?.dispose();
  }

  /** @internal Scaled to nothing, it is as good as hidden. */
  isDrawable(): this is LoadedParticles {
    return this.instance?.exists === true && Math.abs(this.matrixWorld.determinant()) > 0;
  }

  /** @internal Before each update that it takes part in. */
  advance(wasRunning: boolean): void {
    const { instance } = this;
    if (!instance) return;
    if (instance.paused !== this.paused) instance[this.paused ? "pause" : "play"]();
    if (instance.speed !== this.speed) instance.speed = this.speed;
    if (!wasRunning) instance.teleport(this.matrixWorld.elements);
    else if (!this.#place.equals(this.matrixWorld)) instance.move(this.matrixWorld.elements);
    this.#place.copy(this.matrixWorld);
    for (const input of this.#inputs.values()) input.update(instance, this);
    if (this.destroyWhenDone && instance.done) {
      // After three.js has finished with this frame's list of objects.
      queueMicrotask(() => this.removeFromParent().dispose());
    }
  }

  async #load(): Promise<this> {
    const effect = await ParticleRenderer.of(this.#renderer).effects.acquire(this.#source, this.#life.signal);
    if (this.#life.signal.aborted) return this;
    const { params } = this;
    this.#params = {};
    this.instance = effect.spawn({ seed: this.seed });
    this.params = params;
    this.instance.visible = false;
    this.instance.pause();
    return this;
  }

  #set(name: string, value: Value): void {
    this.instance?.set(name, paramOf(value));
    this.#params[name] = value;
  }

  #whenReady(work: (instance: Instance) => void): void {
    if (this.instance) work(this.instance);
    else
      void this.ready.then(
        ({ instance }) => instance && work(instance),
        () => undefined,
      );
  }
}
