import { fail } from "./exit.ts";

export const powerPreference = "high-performance";
const errorFilters = ["validation", "out-of-memory", "internal"] as const;

export async function requestAdapter(): Promise<GPUAdapter> {
  return (await navigator.gpu.requestAdapter({ powerPreference })) ?? fail("no Vulkan adapter for WebGPU");
}

export function adapterName({ adapterInfo }: GPUDevice): string {
  return `${adapterInfo.device} / ${adapterInfo.description}`;
}

export function maxBufferLimits({ limits }: GPUAdapter): Record<string, number> {
  return { maxBufferSize: limits.maxBufferSize, maxStorageBufferBindingSize: limits.maxStorageBufferBindingSize };
}

function pushErrorScopes(device: GPUDevice): void {
  for (const filter of errorFilters) device.pushErrorScope(filter);
}

export function watchForErrors(device: GPUDevice): void {
  void device.lost.then(({ message }) => fail(`device lost: ${message}`));
  device.addEventListener("uncapturederror", ({ error }) => fail(`WebGPU error: ${error.message}`));
  pushErrorScopes(device);
}

/** Fails if the device has reported an error: rejected work takes no time, and would look fast. */
export async function checkForErrors(device: GPUDevice): Promise<void> {
  for (const error of await Promise.all(errorFilters.map(() => device.popErrorScope()))) {
    if (error) fail(`WebGPU error: ${error.message}`);
  }
  pushErrorScopes(device);
}
