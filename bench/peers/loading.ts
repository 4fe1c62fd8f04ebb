// Watches the work that an engine does before it can draw.
import { setTimeout } from "node:timers/promises";

/** Times `work`, and the longest gap between the ticks of a 1 ms timer meanwhile: a page would be frozen for that long. */
export async function timeBlocking<T>(
  work: () => Promise<T>,
): Promise<{ result: T; elapsed: number; longestBlock: number }> {
  const start = performance.now();
  let lastTick = start;
  let longestBlock = 0;
  const tick = () => {
    const now = performance.now();
    longestBlock = Math.max(longestBlock, now - lastTick);
    lastTick = now;
  };
  const timer = setInterval(tick, 1);
  const result = await work().finally(() => clearInterval(timer));
  tick();
  return { result, elapsed: lastTick - start, longestBlock };
}

/** Counts a device's asynchronous pipelines. A frame that lacks one is partly drawn, and would look fast. */
export class PipelineWatch {
  started = 0;
  #finished = 0;

  constructor(device: GPUDevice) {
    device.createComputePipelineAsync = this.#counted(device.createComputePipelineAsync.bind(device));
    device.createRenderPipelineAsync = this.#counted(device.createRenderPipelineAsync.bind(device));
  }

  /** Waits in whole turns of the event loop, so that the engine has seen each pipeline by the end. */
  async settled(): Promise<void> {
    do await setTimeout(1);
    while (this.#finished < this.started);
  }

  #counted<Descriptor, Pipeline>(create: (descriptor: Descriptor) => Promise<Pipeline>): typeof create {
    return (descriptor) => {
      this.started++;
      return create(descriptor).finally(() => this.#finished++);
    };
  }
}
