import type { Effect } from "./effect.ts";
import { describeMesh, describePoints, describePose, type Attribute, type Mesh, type Points } from "./inputs.ts";
import { maskOf, numbersIn } from "./numbers.ts";
import { MoteError } from "./problems.ts";
import { cameraOf, sceneOf, type Camera, type Scene } from "./scene.ts";
import { checkTime, runSeek } from "./seek.ts";
import type { Runtime } from "./wasm/runtime.ts";
import { describeBurst, type Bounds, type BurstOptions } from "./world.ts";

/** A position of 2 or 3 numbers, or a column-major matrix of 16. It places births, and all that is in local space. */
export type Place = ArrayLike<number>;

/** A number, a vector, a linear colour, or text such as `"#ffa640"`. */
export type ParamValue = number | ArrayLike<number> | string;

/** Any effect's params. A type of your own, such as `{ heat: number }`, takes its place where one is asked for. */
export type ParamValues = Record<string, ParamValue>;

export interface SpawnOptions {
  place?: Place | undefined;
  params?: Record<string, ParamValue> | undefined;
  /** By default the file's for the first instance, and another for each later one. */
  seed?: number | undefined;
  /** Fire and forget: it is disposed of by the first `update` after it is `done`. */
  destroyWhenDone?: boolean | undefined;
  /** A view draws it if they have a bit in common. 1 by default. */
  layers?: number | undefined;
}

export interface Counts {
  name: string;
  alive: number;
  spawned: number;
  /** Births that found no room, and particles whose values were not finite. */
  dropped: number;
  /** Particles have been so dense that they used only a sample of their neighbours. */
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
  /** @internal */
  readonly id: bigint;
  #speed = 1;
  #paused = false;
  #visible = true;
  #layers = 1;
  #seek: object | undefined;

  /** @internal */
  constructor(effect: Effect, id: bigint) {
    this.effect = effect;
    this.#runtime = effect.engine.runtime;
    this.id = id;
    effect.engine.instances.add(this);
  }

  /** @internal */
  static spawn(effect: Effect, { place, params = {}, seed, destroyWhenDone, layers }: SpawnOptions): Instance {
    if (seed !== undefined && seed !== seed >>> 0) throw new MoteError("a seed is a whole number from 0 to 4294967295");
    const desc = { seed, hasSeed: seed !== undefined, destroyWhenDone };
    const id = effect.engine.runtime.call((c, engine, memory) =>
      c.mote_spawn(engine, effect.id, memory.write("MoteInstanceDesc", desc)),
    );
    const instance = new Instance(effect, id);
    try {
      if (place) instance.teleport(place);
      if (layers !== undefined) instance.layers = layers;
      for (const [name, value] of Object.entries(params)) instance.set(name, value);
    } catch (error) {
      instance.dispose();
      throw error;
    }
    return instance;
  }

  /** Until it is disposed of, by the host or by itself. After that, all but `done` and `dispose` throw. */
  get exists(): boolean {
    return this.#runtime.engine !== 0 && this.#runtime.c.mote_exists(this.#runtime.engine, this.id) !== 0;
  }

  /** A hidden instance is still simulated. */
  get visible(): boolean {
    return this.#visible;
  }

  set visible(visible: boolean) {
    this.#runtime.call((c, engine) => c.mote_set_visible(engine, this.id, visible ? 1 : 0));
    this.#visible = visible;
  }

  /** A view draws it if they have a bit in common. */
  get layers(): number {
    return this.#layers;
  }

  set layers(layers: number) {
    this.#runtime.call((c, engine) => c.mote_set_layers(engine, this.id, maskOf(layers)));
    this.#layers = layers;
  }

  /**
   * Around all that it draws, leaving out sizes in pixels; undefined while that is nothing. It comes a few frames late,
   * from the first step after it is asked for.
   */
  get bounds(): Bounds | undefined {
    const { isEmpty, min, max } = this.#runtime.memory.read(
      "MoteBounds",
      this.#runtime.call((c, engine) => c.mote_bounds(engine, this.id)),
    );
    return isEmpty ? undefined : ({ min, max } as Bounds);
  }

  /** The time that it shows, in seconds. */
  get time(): number {
    return Math.max(
      this.#runtime.call((c, engine) => c.mote_time(engine, this.id)),
      0,
    );
  }

  /** Its effect's `[view]`, at the time that it shows and with its params. */
  get scene(): Scene {
    const address = this.#runtime.call((c, engine) => c.mote_instance_scene(engine, this.id));
    // A solid may hold a whole mesh, which is too much to copy in every frame.
    return sceneOf(this.#runtime.memory.read("MoteScene", address, "solids"));
  }

  /** The camera of its `[view]` alone, `seconds` later: earlier if that is negative. */
  camera(seconds = 0): Camera {
    const address = this.#runtime.call((c, engine) => c.mote_instance_camera(engine, this.id, seconds));
    return cameraOf(this.#runtime.memory.read("MoteCamera", address));
  }

  /** False from a start or restart until an `update` has begun it and its warm-up is over. It is hidden meanwhile. */
  get isWarm(): boolean {
    return this.#runtime.call((c, engine) => c.mote_time(engine, this.id)) >= 0;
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
    this.#runtime.call((c, engine) => c.mote_restart(engine, this.id));
    this.#resume();
  }

  /** Ends its rates and bursts until a restart, and lets the living finish. */
  stop(): void {
    this.#runtime.call((c, engine) => c.mote_stop(engine, this.id));
  }

  /** None are alive, and none are to come. The GPU's answer is a few frames late, so ask in every frame. */
  get done(): boolean {
    if (!this.exists) return true;
    return this.#runtime.call((c, engine) => c.mote_is_done(engine, this.id)) !== 0;
  }

  /**
   * None are alive, and none will be born until you change a param, the pointer, the viewport or its place, or ask for
   * some. It is as late as `done`.
   */
  get idle(): boolean {
    return this.#runtime.call((c, engine) => c.mote_is_idle(engine, this.id)) !== 0;
  }

  /**
   * Births at the start of the next step. Each call keeps its own place. The emitter and all that it triggers must have
   * a `capacity`.
   */
  burst(emitter: string, count: number, options: BurstOptions = {}): void {
    if (count !== count >>> 0) throw new MoteError("a count is a whole number from 0 to 4294967295");
    if ("length" in options) throw new MoteError("give a burst's position as { position }");
    const desc = describeBurst(options);
    this.#runtime.call((c, engine, memory) =>
      c.mote_burst_at(engine, this.id, memory.text(emitter), count, memory.write("MoteBurstDesc", desc)),
    );
  }

  /** Where it will be at the end of the next `update`. Births are spread along the way. */
  move(place: Place): void {
    this.#runtime.call((c, engine, memory) => c.mote_move(engine, this.id, memory.copy(matrixOf(place))));
  }

  /** With no births on the way. */
  teleport(place: Place): void {
    this.#runtime.call((c, engine, memory) => c.mote_teleport(engine, this.id, memory.copy(matrixOf(place))));
  }

  /** One of the effect's `[params]`. */
  set(name: string, value: ParamValue): void {
    this.#runtime.call((c, engine, memory) => {
      if (typeof value === "string") {
        return c.mote_set_param_text(engine, this.id, this.effect.id, memory.text(name), memory.text(value));
      }
      const numbers = typeof value === "number" ? Float32Array.of(value) : numbersIn(value);
      return c.mote_set_param(engine, this.id, memory.text(name), memory.copy(numbers), numbers.length);
    });
  }

  /** Gives a param its default again. One that is a curve or an expression then follows that. */
  reset(name: string): void {
    this.#runtime.call((c, engine, memory) => c.mote_reset_param(engine, this.id, memory.text(name)));
  }

  /**
   * The points of an `input`, as they will be at the end of the next `update`. They last until they are replaced, through
   * restarts and reloads. An emitter has no births until all its inputs are there.
   */
  setPoints(name: string, points: Points): void {
    const desc = describePoints(points);
    this.#runtime.call((c, engine, memory) =>
      c.mote_set_points(engine, this.id, memory.text(name), memory.write("MotePointsDesc", desc)),
    );
  }

  /** The same for a mesh. */
  setMesh(name: string, mesh: Mesh): void {
    const desc = describeMesh(mesh);
    this.#runtime.call((c, engine, memory) =>
      c.mote_set_mesh(engine, this.id, memory.text(name), memory.write("MoteMeshDesc", desc)),
    );
  }

  /**
   * Poses a mesh that has joints. For each joint there are 16 floats, column-major: its transform in the instance's
   * space, times its inverse bind matrix. By default there are as many joints as `matrices` holds.
   */
  setPose(name: string, matrices: Attribute, jointCount?: number): void {
    const desc = describePose(matrices, jointCount);
    this.#runtime.call((c, engine, memory) =>
      c.mote_set_pose(engine, this.id, memory.text(name), memory.write("MotePoseDesc", desc)),
    );
  }

  /**
   * Runs it from its start to this time, with no pointer, in short submits of its own; the other instances are not
   * disturbed. A later `seek` or `restart` ends it early.
   */
  async seek(time: number): Promise<void> {
    checkTime(time);
    const runtime = this.#runtime;
    const player = runtime.call((c, engine, memory) =>
      c.mote_player_create(engine, memory.write("MotePlayerDesc", { lazyStage: true })),
    );
    const seek = (this.#seek = {});
    try {
      this.#resume();
      runtime.call((c) => c.mote_player_play(player, this.id));
      runtime.call((c, _, memory) => c.mote_player_seek(player, time, memory.write("MoteSeekDesc", {})));
      await runSeek(
        runtime,
        player,
        { viewport: this.effect.engine.viewport },
        () => this.#seek === seek && this.exists,
      );
    } finally {
      if (runtime.engine !== 0) runtime.try((c) => c.mote_player_destroy(player));
      if (this.#seek === seek) this.#seek = undefined;
      if (this.exists) this.#resume();
    }
  }

  /** For each emitter. Reading submits a little work of its own, and no frame waits for it. */
  async counts(): Promise<Counts[]> {
    const names = this.effect.emitterNames;
    const { emitters } = await this.#read((encoder) =>
      this.#runtime.c.mote_read_counts(this.#runtime.engine, encoder, this.id),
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
      this.#runtime.c.mote_read_particles(this.#runtime.engine, encoder, this.id, emitter),
    );
    return { columns: columns.map(({ name }) => name), ids, values };
  }

  dispose(): void {
    this.#seek = undefined;
    if (this.exists) this.#runtime.try((c, engine) => c.mote_destroy(engine, this.id));
  }

  #read(ask: (encoder: number) => number) {
    const runtime = this.#runtime;
    return runtime.submitInTurn((encoder) => runtime.answerTo(runtime.call(() => ask(runtime.lendEncoder(encoder)))));
  }

  #resume(): void {
    this.#runAt(this.#paused || this.#seek ? 0 : this.#speed);
  }

  #runAt(speed: number): void {
    this.#runtime.call((c, engine) => c.mote_set_speed(engine, this.id, speed));
  }
}
