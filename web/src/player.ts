import { release, retain, sharedGpu } from "./device.ts";
import type { EffectInfo } from "./effect.ts";
import { checkTime, type Counts, type Instance, type ParamValue, type Particles, type Place } from "./instance.ts";
import { MoteError } from "./problems.ts";
import { Bundle, type Source } from "./source.ts";
import { Stage, type Loaded, type Quality } from "./stage.ts";
import { Surface } from "./surface.ts";

export interface PlayerOptions {
  /** Leaves out the effect's background, so that the page shows through. */
  transparent?: boolean;
  /** Whether to give up quality to hold the frame rate; true by default. */
  adaptive?: boolean;
  /** As for an `Engine`. */
  memoryLimit?: number;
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
  /** Bytes of GPU memory. */
  memory: number;
  quality: Quality;
}

const longestFrame = 0.1;
// A crowd cannot be thinned, so on a slow GPU it slows down, where more steps would only make each frame slower.
const longestCrowdFrame = 0.035;
const stillTime = 2;
const mostLossesInAMinute = 3;
const playing = new Set<Player>();

/**
 * Plays an effect on a canvas, as its `[view]` says. It follows the canvas's size and the pointer, draws only while it
 * can be seen, and recovers from a lost device. If it cannot go on, it sends an `error` event.
 */
export class Player extends EventTarget {
  readonly #surface: Surface;
  readonly #options: PlayerOptions;
  readonly #lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #life = new AbortController();
  #stage!: Stage;
  #loaded: Loaded | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #losses: number[] = [];
  #isBroken = false;

  #wish: "play" | "pause" | undefined;
  #speed = 1;
  #startTime: number | undefined;
  #seek: Promise<void> | undefined;
  #hasShownWhole = false;
  #request: number | undefined;
  #lastFrame: number | undefined;
  #frameSeconds = 0;

  private constructor(canvas: HTMLCanvasElement, context: GPUCanvasContext, options: PlayerOptions) {
    super();
    this.#options = { ...options };
    this.#surface = new Surface(canvas, context, this.#wake);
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
    return this.#stage.gpu.device;
  }

  /** Undefined until an effect is loaded. */
  get info(): EffectInfo | undefined {
    return this.#stage.instance?.effect.info;
  }

  get time(): number {
    return this.#startTime ?? this.#stage.instance?.time ?? 0;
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
    const { milliseconds, engine, quality, instance } = this.#stage;
    const framesPerSecond = playing.has(this) && this.#frameSeconds > 0 ? 1 / this.#frameSeconds : 0;
    return { framesPerSecond, gpuMilliseconds: milliseconds, memory: instance ? engine.memory : 0, quality };
  }

  configure(options: Pick<PlayerOptions, "transparent" | "adaptive">): void {
    const { transparent = false, adaptive = true } = Object.assign(this.#options, options);
    Object.assign(this.#stage, { transparent, adaptive });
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
      await this.#start({ bundle: await Bundle.open(source), params: { ...params }, seed }, time);
    });
  }

  /** For editors: a new version of the same effect. Its particles carry on where they can. */
  reload(source: Source): Promise<void> {
    return this.#inTurn(async () => {
      const bundle = await Bundle.open(source);
      const { instance } = this.#stage;
      if (!instance || !this.#loaded || this.#isBroken) return this.#start({ bundle, params: {}, seed: undefined });
      const { time } = instance;
      if (this.#surface.hasArea) this.#stage.engine.viewport = this.#surface.shape.viewport;
      await instance.effect.reloadFrom(Promise.resolve(bundle));
      this.#loaded.bundle = bundle;
      const restarted = instance.time < time;
      if (restarted || this.paused) this.#stage.clearTrails();
      if (restarted && this.paused) this.#startTime = time;
      this.#wake();
    });
  }

  /** Leaves the canvas empty. */
  unload(): Promise<void> {
    return this.#inTurn(() => {
      this.#stage.unload();
      this.#loaded = this.#startTime = undefined;
      this.configure({});
      this.#surface.context.getCurrentTexture();
    });
  }

  play(): void {
    this.#wish = "play";
    this.#wake();
  }

  pause(): void {
    this.#wish = "pause";
  }

  restart(): void {
    this.#startTime = undefined;
    this.#instance.restart();
    this.#stage.clearTrails();
    this.#wake();
  }

  /** Goes to the state that `mote simulate` gives for this time and size: from the start, with nothing thinned. */
  async seek(time: number): Promise<void> {
    checkTime(time);
    await this.#work;
    await this.#travel(time, true);
  }

  /** One of the effect's `[params]`. */
  set(name: string, value: ParamValue): void {
    this.#instance.set(name, value);
    if (this.#loaded) this.#loaded.params[name] = value;
    this.#wake();
  }

  /** Where births will be at the next frame. They are spread along the way. */
  move(place: Place): void {
    this.#instance.move(place);
    if (this.#loaded) this.#loaded.place = Array.from(place);
  }

  /** Ends its rates and bursts until a restart, and lets the living finish. */
  stop(): void {
    this.#instance.stop();
  }

  /** None are alive, and none are to come. The answer is a few frames late. */
  get done(): boolean {
    return this.#instance.done;
  }

  /** The emitter and all that it triggers must have a `capacity`. */
  burst(emitter: string, count: number): void {
    this.#instance.burst(emitter, count);
  }

  /** After any load or seek that is under way. While quality is lowered, fewer may be alive. */
  async counts(): Promise<Counts[]> {
    await this.#arrive();
    return this.#instance.counts();
  }

  async particles(emitter = 0): Promise<Particles> {
    await this.#arrive();
    return this.#instance.particles(emitter);
  }

  /** Frees everything, and the device if no other player is using it. */
  dispose(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#rest();
    this.#surface.dispose();
    (this.#stage as Stage | undefined)?.dispose();
    this.#loaded = undefined;
    release();
  }

  get #instance(): Instance {
    if (!this.#stage.instance) throw new MoteError("no effect is loaded");
    return this.#stage.instance;
  }

  #inTurn(work: () => Promise<void> | void): Promise<void> {
    const done = this.#work.then(() => {
      if (this.#life.signal.aborted) throw new MoteError("this player has been disposed of");
      return work();
    });
    this.#work = done.catch(() => undefined);
    return done;
  }

  /** Makes a new stage on the device as it is now. The old one answers calls until this one has its effect. */
  async #connect(resumed?: Loaded): Promise<void> {
    const stage = await Stage.create(await sharedGpu(), this.#options.memoryLimit);
    try {
      if (resumed) await stage.resume(resumed);
      if (this.#life.signal.aborted) throw new MoteError("this player has been disposed of");
    } catch (error) {
      stage.dispose();
      throw error;
    }
    (this.#stage as Stage | undefined)?.dispose();
    this.#stage = stage;
    this.#isBroken = false;
    this.configure({});
    stage.gpu.loss.addEventListener(
      "abort",
      () => {
        if (this.#stage === stage) this.#recover();
      },
      { signal: this.#life.signal },
    );
    if (stage.gpu.loss.aborted) this.#recover();
  }

  async #start(loaded: Loaded, time?: number): Promise<void> {
    if (this.#isBroken) await this.#connect();
    await this.#stage.load(loaded.bundle, loaded);
    this.#loaded = loaded;
    this.#startTime = time ?? (this.paused && !this.#wish ? stillTime : undefined);
    this.#hasShownWhole = false;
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
      this.#startTime = time;
      this.#hasShownWhole = false;
    }).catch(this.#fail);
  }

  async #arrive(): Promise<void> {
    await this.#work;
    await (this.#startTime === undefined ? this.#seek : this.#travel(this.#startTime, false));
  }

  async #travel(time: number, exact: boolean): Promise<void> {
    this.#startTime = undefined;
    const journey = this.#stage.seek(this.#instance, time, this.#surface.shape, exact);
    const seek = (this.#seek = journey.catch(() => undefined));
    await seek;
    if (this.#seek === seek) this.#seek = undefined;
    this.#wake();
    await journey;
  }

  readonly #fail = (error: unknown): void => {
    if (this.#life.signal.aborted) return;
    this.#isBroken = true;
    this.dispatchEvent(new ErrorEvent("error", { error, message: (error as Error).message }));
  };

  readonly #wake = (): void => {
    if (!this.#life.signal.aborted) this.#request ??= requestAnimationFrame(this.#frame);
  };

  #rest(): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = this.#lastFrame = undefined;
    playing.delete(this);
  }

  readonly #frame = (now: number): void => {
    this.#request = undefined;
    const instance = (this.#stage as Stage | undefined)?.instance;
    try {
      if (instance && !this.#isBroken && !this.#seek && this.#surface.isVisible && this.#show(instance, now))
        this.#wake();
      else this.#rest();
    } catch (error) {
      this.#rest();
      this.#fail(error);
    }
  };

  /** True if another frame should follow. */
  #show(instance: Instance, now: number): boolean {
    if (this.#stage.isBehind) return true;
    if (this.#startTime !== undefined && this.#hasShownWhole) {
      this.#travel(this.#startTime, false).catch(this.#fail);
      return false;
    }
    const elapsed = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    this.#frameSeconds = this.#frameSeconds > 0 ? 0.9 * this.#frameSeconds + 0.1 * elapsed : elapsed;
    if (!this.paused) playing.add(this);
    instance.speed = this.#speed;
    const { shape, pointer } = this.#surface;
    // The clock waits for the first whole frame, so that nothing happens unseen.
    const isWhole = this.#stage.show(instance, {
      shape,
      target: this.#surface.next(shape),
      seconds: Math.min(elapsed, instance.effect.info.hasCrowds ? longestCrowdFrame : longestFrame),
      playing: this.#hasShownWhole && instance.isWarm && !this.paused,
      pointer,
      players: Math.max(playing.size, 1),
    });
    this.#hasShownWhole ||= isWhole;
    return !this.paused || !isWhole || !instance.isWarm || this.#startTime !== undefined;
  }
}
