// What the effect costs: its counts, frame time and quality.
import type { Counts, Player, Quality } from "../src/index.ts";
import { byId, make } from "./dom.ts";

const refreshMilliseconds = 500;

const grouped = (number: number) => number.toLocaleString("en");

function describeQuality(quality: Quality): string {
  const lowered = (["simulated", "drawn", "resolution"] as const)
    .filter((part) => quality[part] < 1)
    .map((part) => `${(100 * quality[part]).toFixed(quality[part] < 0.01 ? 1 : 0)}% ${part}`);
  return lowered.join(", ") || "full quality";
}

function show(player: Player, counts: Counts[]): void {
  const total = (key: "alive" | "dropped") => counts.reduce((sum, emitter) => sum + emitter[key], 0);
  const { framesPerSecond, gpuMilliseconds, quality } = player.stats;
  const title = counts.map(({ name, alive }) => `${name}: ${grouped(alive)}`).join("\n");
  const figures = [
    make("span", { title }, `${grouped(total("alive"))} alive`),
    make("span", { className: "faulty", hidden: total("dropped") === 0 }, `${grouped(total("dropped"))} dropped`),
    make("span", { title: "The GPU’s time for a frame", hidden: player.paused }, `${gpuMilliseconds.toFixed(1)} ms`),
    make("span", {}, player.paused ? "paused" : `${framesPerSecond.toFixed(0)} fps`),
    make("span", {}, describeQuality(quality)),
  ];
  byId("stats", HTMLElement).replaceChildren(...figures);
}

export async function followStats(player: Player): Promise<never> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, refreshMilliseconds));
    if (document.hidden) continue;
    // There are no counts before the first effect, or while one effect or device gives way to another.
    const counts = await player.counts().catch(() => undefined);
    if (counts) show(player, counts);
  }
}
