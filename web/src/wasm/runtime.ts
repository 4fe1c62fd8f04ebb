import type { Functions, Structs } from "../../generated/layouts.ts";
import { MoteError } from "../problems.ts";
import type { Deferred } from "./deferred.ts";
import type { Library } from "./module.ts";
import { ModuleInstance, type Answer } from "./module-instance.ts";
import type { Given, Memory } from "./structs.ts";
import type { WebGpu } from "./webgpu.ts";

/** One of the library's engines, and the calls into it. */
export class Runtime {
  readonly device: GPUDevice;
  readonly gpu: WebGpu;
  readonly c: Library;
  readonly deferred: Deferred;
  readonly memory: Memory;
  engine: number;

  readonly #module: ModuleInstance;
  #isRecording = false;

  private constructor(module: ModuleInstance, desc: Given<Structs["MoteEngineDesc"]>) {
    this.#module = module;
    ({ device: this.device, gpu: this.gpu, c: this.c, deferred: this.deferred, memory: this.memory } = module);
    const { c, device, memory } = this;
    this.engine = memory.scope(() => c.mote_engine_create(memory.write("MoteEngineDesc", { ...desc, device })));
    module.retain();
  }

  static async start(device: GPUDevice, desc: Given<Structs["MoteEngineDesc"]>, other?: Runtime): Promise<Runtime> {
    if (other && other.device !== device) throw new MoteError("engines can share only on one device");
    if (other?.engine === 0) throw new MoteError("sharesWith is an engine that has been disposed of");
    const module = other ? other.#module : await ModuleInstance.start(device);
    const runtime = new Runtime(module, { ...desc, sharesWith: other?.engine });
    try {
      runtime.check();
    } catch (error) {
      runtime.dispose();
      throw error;
    }
    await runtime.gpu.compiler.settled();
    return runtime;
  }

  get outcome(): Structs["MoteOutcome"] {
    return this.memory.read("MoteOutcome", this.c.mote_outcome(this.engine));
  }

  /** Throws the problems of the latest call, if it had any. */
  check(): void {
    const { problems } = this.outcome;
    if (problems.length > 0) throw new MoteError(problems);
  }

  /** Calls into C. What `work` writes to memory lasts that long. */
  try<T>(work: (c: Functions, engine: number, memory: Memory) => T): T {
    if (this.engine === 0) throw new MoteError("this engine has been disposed of");
    try {
      return this.memory.scope(() => work(this.c, this.engine, this.memory));
    } finally {
      this.#module.destroyReleased();
    }
  }

  /** The same for a function that gives zero when it fails, which is then thrown. */
  call<T>(work: (c: Functions, engine: number, memory: Memory) => T): T {
    const result = this.try(work);
    if (!result) this.check();
    return result;
  }

  /** Inside a call: an encoder for C to record into. */
  lendEncoder(encoder: GPUCommandEncoder): number {
    this.#isRecording = this.#module.isRecording = true;
    return this.memory.lend(encoder);
  }

  submitted(): void {
    this.#isRecording = this.#module.isRecording = false;
    this.try((c, engine) => c.mote_submitted(engine));
    this.#module.resumeWaiting();
  }

  /** Records and submits. What was recorded reaches the GPU even if something after it fails. */
  submit<T>(record: (encoder: GPUCommandEncoder) => T): T {
    const encoder = this.device.createCommandEncoder({ label: "mote" });
    try {
      return record(encoder);
    } finally {
      this.device.queue.submit([encoder.finish()]);
      if (this.engine !== 0) this.submitted();
    }
  }

  /** The same, but behind the host's commands if it is in the middle of a frame. */
  async submitInTurn<T>(record: (encoder: GPUCommandEncoder) => T): Promise<Awaited<T>> {
    while (this.#module.isRecording && this.engine !== 0) await this.#module.wait();
    return await this.submit(record);
  }

  /** Takes over a MoteReading. */
  async answerTo(reading: number): Promise<Answer> {
    const answer = await this.#module.answerTo(reading);
    if (answer.error) throw new MoteError(answer.error);
    return answer;
  }

  dispose(): void {
    if (this.engine === 0) return;
    this.c.mote_engine_destroy(this.engine);
    this.engine = 0;
    if (this.#isRecording) this.#module.isRecording = false;
    this.#module.release();
  }
}
