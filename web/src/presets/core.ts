// Fetches the engine when a preset is first used, and says what goes wrong. A decoration must never break its page.
import type { Player, PlayerOptions } from "../player.ts";
import { whyNoWebGpu } from "../support.ts";

export const playerOptions: PlayerOptions = {
  transparent: true,
  // It would thin out a count that was asked for, or a graph's edges, and blur particles beside sharp text.
  adaptive: false,
  // The compute rasteriser pays for every pixel of a canvas that is mostly empty.
  draw: "raster",
};

const reported = new Set<string>();

/** Each message is logged once, since a preset may be called in every frame. */
export function report(problem: unknown): void {
  const message = problem instanceof Error ? problem.message : String(problem);
  if (!reported.has(message)) console.warn(`mote: ${message}`);
  reported.add(message);
}

export const isServer = (): boolean => typeof document === "undefined";

/** Undefined if it cannot be had. Without WebGPU, nothing is downloaded. */
export async function loadCore(): Promise<{ Player: typeof Player } | undefined> {
  if (isServer()) return undefined;
  try {
    const reason = whyNoWebGpu();
    if (reason) throw new Error(reason);
    const { Player } = await import("../index.ts");
    return { Player };
  } catch (error) {
    report(error);
    return undefined;
  }
}
