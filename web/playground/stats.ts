// The statistics overlay: particle counts, frame time and quality.
import type { Counts, Player, Quality } from "../src/index.ts";
import { byId, make } from "./dom.ts";

const refreshMilliseconds = 500;

const formatCount = (number: number) => number.toLocaleString("en");

function describeQuality(quality: Quality): string {
  const lowered = (["simulated", "drawn", "resolution"] as const)
    .filter((part) => quality[part] < 1)
    .map((part) => `${(100 * quality[part]).toFixed(quality[part] < 0.01 ? 1 : 0)}% ${part}`);
  return lowered.join(", ") || "full quality";
}

function show(player: Player, counts: Counts[]): void {
  const total = (key: "alive" | "dropped") => counts.reduce((sum, emitter) => sum + emitter[key], 0);
  const { framesPerSecond, gpuMilliseconds, quality } = player.stats;
  const title = counts.map(({ name, alive }) => `${name}: ${formatCount(alive)}`).join("\n");
  const figures = [
    make("span", { title }, `${formatCount(total("alive"))} alive`),
    make("span", { className: "error", hidden: total("dropped") === 0 }, `${formatCount(total("dropped"))} dropped`),
    make("span", { title: "The GPU’s time for a frame", hidden: player.paused }, `${gpuMilliseconds.toFixed(1)} ms`),
    make("span", {}, player.paused ? "paused" : `${framesPerSecond.toFixed(0)} fps`),
    make("span", {}, describeQuality(quality)),
  ];
  byId("stats", HTMLElement).replaceChildren(...figures);
}

export async function pollStats(player: Player): Promise<never> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, refreshMilliseconds));
    if (document.hidden) continue;
    // There are no counts before the first effect, or while the effect or the device is being replaced.
    const counts = await player.counts().catch(() => undefined);
    if (counts) show(player, counts);
  }
}
