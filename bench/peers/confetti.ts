// `node confetti.ts [--count N]... [--library NAME]... [--seconds S] [--shots DIR] [-- CHROMIUM_FLAGS]`
// Times the main thread for each frame of confetti, in the Chromium at $CHROMIUM. With no flags, that uses SwiftShader.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { withPages } from "./chromium.ts";
import type { libraries } from "./confetti-page.ts";
import { usageError } from "./exit.ts";

type Library = keyof typeof libraries;

// What the page and its worker have.
declare const self: { libraries: typeof libraries; drawnFrames?: number; countAlive?: () => number };

const allLibraries: Library[] = ["mote", "canvas-confetti", "canvas-confetti-worker", "tsparticles"];
const viewport = { width: 1280, height: 720 };
const warmUpFrames = 15;
const leastFrames = 20;

const { values, positionals: flags } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: "string", multiple: true, default: ["1000", "10000"] },
    library: { type: "string", multiple: true, default: allLibraries },
    seconds: { type: "string", default: "10" },
    shots: { type: "string" },
  },
});
const isLibrary = (name: string): name is Library => allLibraries.includes(name as Library);
if (!values.library.every(isLibrary)) usageError(`the libraries are ${allLibraries.join(", ")}`);
if (![...values.count, values.seconds].every((text) => Number(text) > 0))
  usageError("counts and seconds must be numbers above 0");

/** Runs in the page and in its worker. A frame is a task that clears a canvas, or takes its next texture. */
function countFrames(): void {
  const scope = self as unknown as Record<
    string,
    { prototype: Record<string, (...all: unknown[]) => unknown> } | undefined
  >;
  let isCounted = false;
  const calls = {
    CanvasRenderingContext2D: "clearRect",
    OffscreenCanvasRenderingContext2D: "clearRect",
    GPUCanvasContext: "getCurrentTexture",
  };
  for (const [type, method] of Object.entries(calls)) {
    const prototype = scope[type]?.prototype;
    const real = prototype?.[method];
    if (!prototype || !real) continue;
    prototype[method] = function (...all) {
      if (!isCounted) self.drawnFrames = (self.drawnFrames ?? 0) + 1;
      isCounted = true;
      queueMicrotask(() => (isCounted = false));
      return real.apply(this, all);
    };
  }
}

async function measure(page: Page, library: Library, count: number) {
  const worker = library.endsWith("worker") ? page.waitForEvent("worker") : undefined;
  await page.evaluate(([name, pieces]) => self.libraries[name](pieces), [library, count] as const);
  const drawer: Pick<Page, "evaluate"> = (await worker) ?? page;
  await drawer.evaluate(countFrames);
  const drawnFrames = () => drawer.evaluate(() => self.drawnFrames ?? 0);
  while ((await drawnFrames()) < warmUpFrames) await sleep(250);

  const session = await page.context().newCDPSession(page);
  // The thread's own CPU time, which leaves out waiting for a core.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function sample() {
    const frames = await drawnFrames();
    const { metrics } = await session.send("Performance.getMetrics");
    const busy = 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
    return { frames, busy, seconds: performance.now() / 1000 };
  }
  const before = await sample();
  let after = before;
  while (after.frames - before.frames < leastFrames) {
    await sleep(1000 * Number(values.seconds));
    after = await sample();
  }

  const alive = await page.evaluate(() => self.countAlive?.());
  if (alive !== undefined && alive !== count) throw new Error(`${library} has ${alive} alive, not ${count}`);
  const frames = after.frames - before.frames;
  return {
    frames,
    mainThreadMilliseconds: Number(((after.busy - before.busy) / frames).toFixed(2)),
    framesPerSecond: Number((frames / (after.seconds - before.seconds)).toFixed(1)),
  };
}

await withPages("confetti-page.ts", flags, async (open) => {
  for (const count of values.count.map(Number)) {
    for (const library of values.library as Library[]) {
      const page = await open(viewport);
      console.log(JSON.stringify({ library, count, ...(await measure(page, library, count)) }));
      if (values.shots) await page.screenshot({ path: `${values.shots}/${library}-${count}.png`, timeout: 0 });
      await page.close();
    }
  }
});
