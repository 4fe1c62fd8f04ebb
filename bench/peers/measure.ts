import type { Workload } from "./arguments.ts";
import { runAnimationCallbacks } from "./browser.ts";
import { fail } from "./exit.ts";
import { adapterName, checkForErrors } from "./gpu.ts";
import { expectedEnergy, measuredEnergy } from "./energy.ts";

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
  /** The last frame's measured energy divided by the expected energy. */
  drawn: number;
}

export async function millisecondsPerFrame(
  peer: Pick<Peer, "device" | "submitFrame">,
  frames: number,
): Promise<number> {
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

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export function rounded(value: number): number {
  return Number(value.toFixed(3));
}

export async function measure(peer: Peer, workload: Workload): Promise<Result> {
  const { engine, version, device } = peer;
  await millisecondsPerFrame(peer, warmUpFrames);
  const times = [];
  for (let batch = 0; batch < batches; batch++) times.push(await millisecondsPerFrame(peer, framesPerBatch));

  const energy = await measuredEnergy(device, peer.target());
  await checkForErrors(device);
  if (!(energy > 0)) fail(`the last frame's energy is ${energy}`);

  return {
    engine,
    version,
    adapter: adapterName(device),
    ...workload,
    median_ms: rounded(median(times)),
    drawn: rounded(energy / expectedEnergy(workload)),
  };
}
