import type { Functions, Structs } from "../../generated/layouts.ts";
import { MoteError } from "../problems.ts";
import type { Deferred } from "./deferred.ts";
import { instantiate, type Library } from "./module.ts";
import { Memory, type Given } from "./structs.ts";
import { WebGpu } from "./webgpu.ts";

export type Answer = Structs["MoteAnswer"];

/** One engine, in an instance of the module of its own: when it goes, all of its memory goes too. */
export class Runtime {
  readonly device: GPUDevice;
  readonly gpu: WebGpu;
  c!: Library;
  deferred!: Deferred;
  memory!: Memory;
  engine = 0;

  /** Commands have been recorded that are not submitted yet. */
  #isRecording = false;
  #afterSubmit: (() => void)[] = [];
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

  static async start(device: GPUDevice, desc: Given<Structs["MoteEngineDesc"]>): Promise<Runtime> {
    const runtime = new Runtime(device);
    const { c, deferred } = await instantiate((module) => runtime.gpu.importsFor(module));
    Object.assign(runtime, { c, deferred });
    // A view that needs the chunk waits for it as it does for a pipeline.
    deferred.onMiss = (loading) => runtime.gpu.compiler.addToScope(loading);
    const memory = (runtime.memory = new Memory(c, runtime.gpu.handles));
    runtime.engine = memory.scope(() => c.mote_engine_create(memory.write("MoteEngineDesc", { ...desc, device })));
    runtime.check();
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
      if (!this.#isRecording) this.gpu.destroyReleased();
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
    this.#isRecording = true;
    return this.memory.lend(encoder);
  }

  submitted(): void {
    this.#isRecording = false;
    this.try((c, engine) => c.mote_submitted(engine));
    this.#collect();
    for (const resume of this.#afterSubmit.splice(0)) resume();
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
    while (this.#isRecording && this.engine !== 0) await new Promise<void>((resume) => this.#afterSubmit.push(resume));
    return await this.submit(record);
  }

  /** Takes over a MoteReading. */
  async answerTo(reading: number): Promise<Answer> {
    const answer = await new Promise<Answer>((resolve) => this.#readings.set(reading, resolve));
    if (answer.error) throw new MoteError(answer.error);
    return answer;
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

  dispose(): void {
    if (this.engine === 0) return;
    this.c.mote_engine_destroy(this.engine);
    this.engine = 0;
    this.gpu.destroyAll();
    this.#collect();
    for (const resume of this.#afterSubmit.splice(0)) resume();
  }
}
