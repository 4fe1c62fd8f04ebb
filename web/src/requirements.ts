// A compatibility device is below WebGPU's defaults, and mote's shaders would fail on it only when they compile.
import { MoteError } from "./problems.ts";

const coreFeature = "core-features-and-limits";
const renderAttachment = 16;
const neededLimits = {
  maxComputeInvocationsPerWorkgroup: 256,
  maxComputeWorkgroupSizeX: 256,
  maxStorageBuffersInVertexStage: 8,
};

/** Browsers with no compatibility mode may not list the feature, so this tries something that the mode forbids. */
async function isCore(device: GPUDevice): Promise<boolean> {
  if (device.features.has(coreFeature)) return true;
  device.pushErrorScope("validation");
  device.createTexture({ size: [1, 1], format: "rgba16float", sampleCount: 4, usage: renderAttachment }).destroy();
  return (await device.popErrorScope()) === null;
}

export async function checkDevice(device: GPUDevice): Promise<void> {
  if (await isCore(device)) return;
  const limits = device.limits as unknown as Record<string, number | undefined>;
  const low = Object.entries(neededLimits)
    .filter(([name, needed]) => (limits[name] ?? needed) < needed)
    .map(([name, needed]) => `; ${name} is ${limits[name] ?? 0}, not ${needed}`);
  throw new MoteError(
    `this is a compatibility device, without the feature "${coreFeature}"${low.join("")}. ` +
      "Put that feature in requiredFeatures, or request an adapter with no featureLevel",
  );
}
