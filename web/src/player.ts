import type { Structs } from "../generated/layouts.ts";
import { release, retain, sharedGpu } from "./device.ts";
import type { EffectInfo } from "./effect.ts";
import { isOnGpu, type Attribute, type Mesh, type Points } from "./inputs.ts";
import type { Counts, Instance, ParamValue, Particles, Place } from "./instance.ts";
import { Playback, type Loaded, type Quality } from "./playback.ts";
import { MoteError } from "./problems.ts";
import { checkTime } from "./seek.ts";
import { endSharing } from "./share-group.ts";
import { Bundle, watch, type Source } from "./source.ts";
import { Surface } from "./surface.ts";
import type { BurstOptions } from "./world.ts";

export interface PlayerOptions {
  /** Leaves out the effect's background, so that the page shows through. */
  transparent?: boolean;
  /** Whether to give up quality to hold the frame rate; true by default. */
  adaptive?: boolean;
  /** As for an `Engine`. A player that has one shares no pipelines or textures with the others. */
  memoryLimit?: number;
  /** Where the pointer is followed, for a canvas that lies behind other things or lets clicks through. */
  pointerTarget?: HTMLElement;
  /** Forces the hardware or the compute rasteriser, as `--draw` does. The hardware suits a few thousand sprites. */
  draw?: "raster" | "compute";
}

export interface LoadOptions {
  params?: Record<string, ParamValue>;
  seed?: number | undefined;
  /** Where it starts: 0 by default, or 2 for the still that stands in when the user wants less motion. */
  time?: number | undefined;
}

export interface Stats {
  framesPerSecond: number;
  gpuMilliseconds: number;
  /** Bytes of GPU memory, of all the players that share it. */
  memory: number;
  quality: Quality;
}

const fullQuality: Quality = { simulated: 1, drawn: 1, resolution: 1 };
const stillTime = 2;
const mostLossesInAMinute = 3;
const playing = new Set<Player>();

/**
 * Plays an effect on a canvas, as its `[view]` says. It follows the canvas's size and the pointer, draws only while it
 * can be seen and has particles, and recovers from a lost device. It sends an `idle` event when it stops for want of
 * particles, and `error` if it cannot go on.
 */
export class Player extends EventTarget {
  readonly #surface: Surface;
  readonly #options: PlayerOptions;
  readonly #lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #life = new AbortController();
  #playback!: Playback;
  #loaded: Loaded | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #losses: number[] = [];
  #isBroken = false;
  #mayShare = true;
  #unwatch: (() => void) | undefined;

  #wish: "play" | "pause" | undefined;
  #speed = 1;
  #seek: Promise<void> | undefined;
  #request: number | undefined;
  #lastFrame: number | undefined;
  #frameSeconds = 0;

  private constructor(canvas: HTMLCanvasElement, context: GPUCanvasContext, options: PlayerOptions) {
    super();
    this.#options = { ...options };
    this.#surface = new Surface(canvas, context, this.#wake);
    this.#surface.followPointer(options.pointerTarget ?? canvas, this.#wakeForInput);
    this.#lessMotion.addEventListener("change", this.#wake, { signal: this.#life.signal });
  }

  /** Rejects, saying why, where there is no WebGPU. */
  static async create(canvas: HTMLCanvasElement, options: PlayerOptions = {}): Promise<Player> {
    if (!(canvas instanceof HTMLCanvasElement)) throw new MoteError("a player needs a canvas");
    retain();
    let player: Player | undefined;
    try {
      await sharedGpu();
      const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
      if (!context) throw new MoteError("this canvas is in use for another kind of drawing");
      player = new Player(canvas, context, options);
      await player.#connect();
      return player;
    } catch (error) {
      if (player) player.dispose();
      else release();
      throw error;
    }
  }

  /** Shared by all players, and replaced if it is lost. */
  get device(): GPUDevice {
    return this.#playback.gpu.device;
  }

  /** Undefined until an effect is loaded. */
  get info(): EffectInfo | undefined {
    return this.#playback.instance?.effect.info;
  }

  get time(): number {
    const state = this.#playback.state;
    return (state?.isSeeking && !this.#seek ? state.seekTarget : state?.time) ?? 0;
  }

  /** Until `play` or `pause` is called, this is whether the user has asked for less motion. */
  get paused(): boolean {
    return this.#wish ? this.#wish === "pause" : this.#lessMotion.matches;
  }

  /** From 0 to 64. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    if (!(speed >= 0 && speed <= 64)) throw new MoteError("a speed must be from 0 to 64");
    this.#speed = speed;
  }

  get stats(): Stats {
    const { milliseconds, engine, state, instance } = this.#playback;
    const framesPerSecond = playing.has(this) && this.#frameSeconds > 0 ? 1 / this.#frameSeconds : 0;
    return {
      framesPerSecond,
      gpuMilliseconds: milliseconds,
      memory: instance ? engine.memory : 0,
      // The particles of a paused frame stay as thinned as they were simulated.
      quality: state ? { ...state.quality, simulated: state.simulatedShare } : fullQuality,
    };
  }

  /** @internal The file's, until it is set. Setting it to undefined goes back to that. */
  get camera(): Structs["MoteCamera"] | undefined {
    return this.#playback.instance && this.#playback.state?.camera;
  }

  /** @internal */
  set camera(camera: Structs["MoteCamera"] | undefined) {
    this.#playback.setCamera(camera);
    this.#wake();
  }

  /** @internal Undefined unless a seek is under way. */
  get seekTarget(): number | undefined {
    const state = this.#playback.state;
    return state?.isSeeking ? state.seekTarget : undefined;
  }

  /** @internal At the present time. */
  get fileCamera(): Structs["MoteCamera"] | undefined {
    return this.#playback.fileCamera;
  }

  configure(options: Pick<PlayerOptions, "transparent" | "adaptive">): void {
    const { transparent = false } = Object.assign(this.#options, options);
    this.#playback.transparent = transparent;
    this.#applySettings();
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.#surface.context.configure({
      device: this.device,
      format,
      alphaMode: transparent ? "premultiplied" : "opaque",
    });
    this.#wake();
  }

  /** Starts an effect. If it rejects, the one that was playing carries on. */
  load(source: Source, { params = {}, seed, time }: LoadOptions = {}): Promise<void> {
    return this.#inTurn(async () => {
      if (time !== undefined) checkTime(time);
      const loading = Bundle.open(source).then((bundle) =>
        this.#start({ bundle, params: { ...params }, inputs: new Map(), seed }, time),
      );
      const unwatch = watch(source, loading, (next) => this.reload(next));
      await loading;
      this.#unwatch?.();
      this.#unwatch = unwatch;
    });
  }

  /** For editors: a new version of the same effect. Its particles carry on, unless the edit would not show then. */
  reload(source: Source): Promise<void> {
    return this.#inTurn(async () => {
      const bundle = await Bundle.open(source);
      const { instance } = this.#playback;
      if (!instance || !this.#loaded || this.#isBroken)
        return this.#start({ bundle, params: {}, inputs: new Map(), seed: undefined });
      await instance.effect.reloadFrom(Promise.resolve(bundle));
      this.#loaded.bundle = bundle;
      this.#wake();
    });
  }

  /** Leaves the canvas empty. */
  unload(): Promise<void> {
    return this.#inTurn(() => {
      this.#unwatch?.();
      this.#playback.unload();
      this.#loaded = undefined;
      this.configure({});
      this.#surface.context.getCurrentTexture();
    });
  }

  play(): void {
    this.#wish = "play";
    this.#applySettings();
    this.#wake();
  }

  pause(): void {
    this.#wish = "pause";
    this.#applySettings();
  }

  restart(): void {
    this.#requireInstance();
    this.#playback.restart();
    this.#wake();
  }

  /** Goes to the state that `mote simulate` gives for this time and size: from the start, with nothing thinned. */
  async seek(time: number): Promise<void> {
    checkTime(time);
    await this.#work;
    this.#requireInstance();
    this.#playback.startSeek(time, false);
    await this.#finishSeek();
  }

  /** One of the effect's `[params]`. */
  set(name: string, value: ParamValue): void {
    this.#requireInstance().set(name, value);
    if (this.#loaded) this.#loaded.params[name] = value;
    this.#wake();
  }

  /** Gives a param its default again. One that is a curve or an expression then follows that. */
  reset(name: string): void {
    this.#requireInstance().reset(name);
    if (this.#loaded) Reflect.deleteProperty(this.#loaded.params, name);
    this.#wake();
  }

  /**
   * The points of an `input`. After a device loss, arrays are read again as they are by then, but what was in a
   * GPUBuffer must be given anew.
   */
  setPoints(name: string, points: Points): void {
    this.#setInput(`shape ${name}`, points, (instance) => instance.setPoints(name, points));
  }

  /** The same for a mesh. */
  setMesh(name: string, mesh: Mesh): void {
    this.#setInput(`shape ${name}`, mesh, (instance) => instance.setMesh(name, mesh));
  }

  /** As `Instance.setPose`. */
  setPose(name: string, matrices: Attribute, jointCount?: number): void {
    this.#setInput(`pose ${name}`, matrices, (instance) => instance.setPose(name, matrices, jointCount));
  }

  /** Where births will be at the next frame. They are spread along the way. */
  move(place: Place): void {
    this.#requireInstance().move(place);
    if (this.#loaded) this.#loaded.place = Array.from(place);
    this.#wakeForInput();
  }

  /** Ends its rates and bursts until a restart, and lets the living finish. */
  stop(): void {
    this.#requireInstance().stop();
    this.#wake();
  }

  /** None are alive, and none are to come. The answer is a few frames late. */
  get done(): boolean {
    return this.#requireInstance().done;
  }

  /** The emitter and all that it triggers must have a `capacity`. */
  burst(emitter: string, count: number, options: BurstOptions = {}): void {
    this.#requireInstance().burst(emitter, count, options);
    this.#wake();
  }

  /** After any load or seek that is under way. While quality is lowered, fewer may be alive. */
  async counts(): Promise<Counts[]> {
    await this.#settle();
    return this.#requireInstance().counts();
  }

  async particles(emitter = 0): Promise<Particles> {
    await this.#settle();
    return this.#requireInstance().particles(emitter);
  }

  /** Frees its particles. The device goes 30 seconds after the last player. */
  dispose(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#unwatch?.();
    this.#rest();
    this.#surface.dispose();
    (this.#playback as Playback | undefined)?.dispose();
    this.#loaded = undefined;
    release();
  }

  #requireInstance(): Instance {
    if (!this.#playback.instance) throw new MoteError("no effect is loaded");
    return this.#playback.instance;
  }

  #setInput(key: string, input: Points | Mesh | Attribute, set: (instance: Instance) => void): void {
    set(this.#requireInstance());
    if (isOnGpu(input)) this.#loaded?.inputs.delete(key);
    else this.#loaded?.inputs.set(key, set);
    this.#wake();
  }

  #inTurn(work: () => Promise<void> | void): Promise<void> {
    const done = this.#work.then(() => {
      if (this.#life.signal.aborted) throw new MoteError("this player has been disposed of");
      return work();
    });
    this.#work = done.catch(() => undefined);
    return done;
  }

  /** Makes a new playback on the device as it is now. The old one answers calls until this one has its effect. */
  async #connect(resumed?: Loaded): Promise<void> {
    const playback = await Playback.create(await sharedGpu(), this.#mayShare, this.#options.memoryLimit);
    try {
      if (resumed) await playback.resume(resumed);
      if (this.#life.signal.aborted) throw new MoteError("this player has been disposed of");
    } catch (error) {
      playback.dispose();
      throw error;
    }
    (this.#playback as Playback | undefined)?.dispose();
    this.#playback = playback;
    this.#isBroken = false;
    this.configure({});
    playback.gpu.loss.addEventListener(
      "abort",
      () => {
        if (this.#playback === playback) this.#recover();
      },
      { signal: this.#life.signal },
    );
    if (playback.gpu.loss.aborted) this.#recover();
  }

  async #start(loaded: Loaded, time?: number): Promise<void> {
    if (this.#isBroken) await this.#connect();
    await this.#playback.load(loaded.bundle, loaded);
    this.#loaded = loaded;
    this.#lastFrame = undefined;
    const startTime = time ?? (this.paused && !this.#wish ? stillTime : undefined);
    if (startTime !== undefined) this.#playback.startSeek(startTime, true);
    this.#wake();
  }

  /** The particles are gone. A playing effect starts again, and a paused one goes back to where it was. */
  #recover(): void {
    this.#isBroken = true;
    this.#losses = [...this.#losses.filter((when) => when > performance.now() - 60_000), performance.now()];
    this.#inTurn(async () => {
      // An effect that hangs the GPU would do so for ever.
      if (this.#losses.length > mostLossesInAMinute)
        throw new MoteError("the GPU keeps failing, so this effect was stopped");
      if (!this.#isBroken) return;
      const time = this.paused ? this.time : undefined;
      await this.#connect(this.#loaded);
      this.#lastFrame = undefined;
      if (time !== undefined && this.#loaded) this.#playback.startSeek(time, true);
    }).catch(this.#fail);
  }

  async #settle(): Promise<void> {
    await this.#work;
    await this.#seek;
    if (this.#playback.state?.isSeeking) await (this.#seek ?? this.#finishSeek());
  }

  async #finishSeek(): Promise<void> {
    const running = this.#playback.finishSeek(this.#surface.shape);
    const seek = (this.#seek = running.catch(() => undefined));
    await seek;
    if (this.#seek === seek) this.#seek = undefined;
    this.#wake();
    await running;
  }

  #applySettings(): void {
    if (this.#life.signal.aborted) return;
    const { paused, speed } = this;
    this.#playback.configure({ paused, speed, adaptive: this.#options.adaptive ?? true, sharers: playing.size });
  }

  readonly #fail = (error: unknown): void => {
    if (this.#life.signal.aborted) return;
    this.#isBroken = true;
    this.dispatchEvent(new ErrorEvent("error", { error, message: (error as Error).message }));
  };

  readonly #wake = (): void => {
    if (!this.#life.signal.aborted) this.#request ??= requestAnimationFrame(this.#frame);
  };

  /** For what only a step can show. */
  readonly #wakeForInput = (): void => {
    if (this.#request === undefined && !this.paused && !(this.#playback as Playback | undefined)?.instance?.done)
      this.#wake();
  };

  #rest(): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = this.#lastFrame = undefined;
    playing.delete(this);
  }

  readonly #frame = (now: number): void => {
    this.#request = undefined;
    const instance = (this.#playback as Playback | undefined)?.instance;
    try {
      if (instance && !this.#isBroken && !this.#seek && this.#surface.isVisible) this.#show(instance, now);
      else this.#rest();
    } catch (error) {
      this.#rest();
      if (this.#playback.isShared) this.#leaveShareGroup();
      else this.#fail(error);
    }
  };

  /** The fault may be another player's. If it is this one's, it will come again. */
  #leaveShareGroup(): void {
    endSharing(this.#playback.gpu);
    this.#mayShare = false;
    this.#recover();
  }

  #show(instance: Instance, now: number): void {
    if (this.#playback.isBehind) {
      this.#wake();
    } else if (this.#playback.state?.isSeeking) {
      this.#finishSeek().catch(this.#fail);
      this.#rest();
    } else if (this.#submitFrame(now)) {
      this.#wake();
    } else {
      this.#rest();
      if (instance.idle) this.dispatchEvent(new Event("idle"));
    }
  }

  /** True if another should follow. */
  #submitFrame(now: number): boolean {
    const elapsed = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    this.#frameSeconds = this.#frameSeconds > 0 ? 0.9 * this.#frameSeconds + 0.1 * elapsed : elapsed;
    if (!this.paused) playing.add(this);
    this.#applySettings();
    const { shape, pointer } = this.#surface;
    const target = this.#surface.next(shape);
    return !this.#playback.show({ shape, target, seconds: elapsed, pointer, mode: this.#options.draw });
  }
}
