// The pipelines and textures that the players on a device share. An engine with no effects keeps them between players.
import type { Gpu } from "./device.ts";
import { Engine } from "./engine.ts";

const keepers = new WeakMap<Gpu, Promise<Engine>>();

export const isTimed = ({ device }: Gpu): boolean => device.features.has("timestamp-query");

export function privateEngine(gpu: Gpu, memoryLimit?: number): Promise<Engine> {
  return Engine.start({ device: gpu.device, memoryLimit }, isTimed(gpu));
}

export async function sharedEngine(gpu: Gpu): Promise<Engine> {
  let keeper = keepers.get(gpu);
  if (!keeper) {
    keepers.set(gpu, (keeper = privateEngine(gpu)));
    gpu.loss.addEventListener("abort", () => endSharing(gpu));
  }
  try {
    return await Engine.start({ device: gpu.device, sharesWith: await keeper }, isTimed(gpu));
  } catch {
    endSharing(gpu);
    return privateEngine(gpu);
  }
}

/** Later engines start a new group. An error that WebGPU reports late stops every engine of the old one. */
export function endSharing(gpu: Gpu): void {
  void keepers.get(gpu)?.then(
    (keeper) => keeper.dispose(),
    () => undefined,
  );
  keepers.delete(gpu);
}
