import type { Workload } from "./arguments.ts";
import { runAnimationCallbacks } from "./browser.ts";
import { fail } from "./exit.ts";
import { checkForErrors } from "./gpu.ts";
import { expectedLight, measuredLight } from "./light.ts";

const warmUpFrames = 5;
const batches = 5;
const framesPerBatch = 5;

export interface Peer {
  engine: string;
  version: string;
  device: GPUDevice;
  /** Submits one step and one draw, without waiting for them. */
  submitFrame(): void;
  target(): GPUTexture;
}

export interface Result extends Workload {
  engine: string;
  version: string;
  adapter: string;
  /** Milliseconds a frame, in the median batch. */
  median_ms: number;
  /** The light in the last frame, over the light expected. */
  drawn: number;
}

async function millisecondsPerFrame(peer: Peer, frames: number): Promise<number> {
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    runAnimationCallbacks();
    peer.submitFrame();
  }
  await peer.device.queue.onSubmittedWorkDone();
  const elapsed = performance.now() - start;
  await checkForErrors(peer.device);
  return elapsed / frames;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

function rounded(value: number): number {
  return Number(value.toFixed(3));
}

export async function measure(peer: Peer, workload: Workload): Promise<Result> {
  const { engine, version, device } = peer;
  await millisecondsPerFrame(peer, warmUpFrames);
  const times = [];
  for (let batch = 0; batch < batches; batch++) times.push(await millisecondsPerFrame(peer, framesPerBatch));

  const light = await measuredLight(device, peer.target());
  await checkForErrors(device);
  if (!(light > 0)) fail(`the last frame's light is ${light}`);

  return {
    engine,
    version,
    adapter: `${device.adapterInfo.device} / ${device.adapterInfo.description}`,
    ...workload,
    median_ms: rounded(median(times)),
    drawn: rounded(light / expectedLight(workload)),
  };
}
