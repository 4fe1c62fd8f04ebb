// The one device that all of a page's players share, with its pipelines and textures.
import type { Enums } from "../generated/layouts.ts";
import { MoteError } from "./problems.ts";
import { measureEmptyWait } from "./queue.ts";
import { whyNoWebGpu } from "./support.ts";

export interface Gpu {
  device: GPUDevice;
  kind: Enums["MoteAdapterKind"];
  /** Unlike the device's own promise, this lets go of listeners that are removed. */
  loss: AbortSignal;
  /** `onSubmittedWorkDone` answers too late to time a frame by. */
  hasSlowWaits: boolean;
}

const slowWaitMilliseconds = 50;
// So that a page that swaps its players, as on a change of route, compiles nothing again.
const keepAliveMilliseconds = 30_000;

let shared: Promise<Gpu> | undefined;
let users = 0;
let keepAlive: ReturnType<typeof setTimeout> | undefined;

async function request(): Promise<Gpu> {
  const reason = whyNoWebGpu();
  if (reason) throw new MoteError(reason);
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new MoteError("this browser has WebGPU, but it is turned off or has no GPU that it can use");
  const requiredFeatures = (["timestamp-query"] as const).filter((feature) => adapter.features.has(feature));
  const device = await adapter.requestDevice({ label: "mote", requiredFeatures });
  const lost = new AbortController();
  void device.lost.then(() => lost.abort());
  // A browser does not say whether a GPU is discrete, and most are not.
  const kind = adapter.info.isFallbackAdapter ? "software" : "integrated";
  const gpu: Gpu = { device, kind, loss: lost.signal, hasSlowWaits: false };
  measureEmptyWait(device.queue).then(
    (milliseconds) => (gpu.hasSlowWaits = milliseconds > slowWaitMilliseconds),
    () => undefined,
  );
  return gpu;
}

/** The device as it is now: after a loss, a new one. Call it only between `retain` and `release`. */
export function sharedGpu(): Promise<Gpu> {
  if (shared) return shared;
  const requested = (shared = request());
  const forget = () => {
    if (shared === requested) shared = undefined;
  };
  void requested.then(({ loss }) => loss.addEventListener("abort", forget), forget);
  return requested;
}

export function retain(): void {
  users += 1;
  clearTimeout(keepAlive);
}

export function release(): void {
  if (--users === 0) keepAlive = setTimeout(destroyDevice, keepAliveMilliseconds);
}

function destroyDevice(): void {
  void shared?.then(
    ({ device }) => device.destroy(),
    () => undefined,
  );
  shared = undefined;
}
