import type { Structs } from "../../generated/layouts.ts";
import type { Deferred } from "./deferred.ts";
import { instantiate, type Library } from "./module.ts";
import { Memory } from "./structs.ts";
import { WebGpu } from "./webgpu.ts";

export type Answer = Structs["MoteAnswer"];

/** An instance of the module, on one device. It serves engines that share, and its memory goes with the last of them. */
export class ModuleInstance {
  readonly device: GPUDevice;
  readonly gpu: WebGpu;
  c!: Library;
  deferred!: Deferred;
  memory!: Memory;

  /** Commands have been recorded that are not submitted yet. */
  isRecording = false;

  #engines = 0;
  readonly #waiting: (() => void)[] = [];
  readonly #readings = new Map<number, (answer: Answer) => void>();

  private constructor(device: GPUDevice) {
    this.device = device;
    this.gpu = new WebGpu(
      device,
      () => this.c,
      () => this.memory,
    );
    this.gpu.onMapped = () => this.#collect();
  }

  static async start(device: GPUDevice): Promise<ModuleInstance> {
    const instance = new ModuleInstance(device);
    const { c, deferred } = await instantiate((module) => instance.gpu.importsFor(module));
    // A view that needs the chunk waits for it as it does for a pipeline.
    deferred.onMiss = (loading) => instance.gpu.compiler.addToScope(loading);
    return Object.assign(instance, { c, deferred, memory: new Memory(c, instance.gpu.handles) });
  }

  retain(): void {
    this.#engines += 1;
  }

  release(): void {
    if (--this.#engines === 0) this.gpu.destroyAll();
    else this.destroyReleased();
    this.resumeWaiting();
  }

  destroyReleased(): void {
    if (!this.isRecording) this.gpu.destroyReleased();
  }

  /** Until the next `resumeWaiting`. */
  wait(): Promise<void> {
    return new Promise((resume) => this.#waiting.push(resume));
  }

  resumeWaiting(): void {
    this.#collect();
    for (const resume of this.#waiting.splice(0)) resume();
  }

  /** Takes over a MoteReading. */
  answerTo(reading: number): Promise<Answer> {
    return new Promise((resolve) => this.#readings.set(reading, resolve));
  }

  #collect(): void {
    for (const [reading, resolve] of this.#readings) {
      const answer = this.c.mote_answer(reading);
      if (answer === 0) continue;
      resolve(this.memory.read("MoteAnswer", answer));
      this.#readings.delete(reading);
      this.c.mote_reading_destroy(reading);
    }
  }
}
