// Times mote's browser package as a game would use it: in the host's own pass, on a device with default limits.
import "./browser.ts";
import { spawnSync } from "node:child_process";
import { Engine, type Instance } from "mote-particles";
import { readSceneArguments } from "./arguments.ts";
import { measuredEnergy } from "./energy.ts";
import { fail, succeed } from "./exit.ts";
import { adapterName, checkForErrors, requestAdapter, watchForErrors } from "./gpu.ts";
import { PipelineWatch, timeBlocking } from "./loading.ts";
import { median, millisecondsPerFrame, rounded } from "./measure.ts";
import { Host } from "./mote-host.ts";
import { scenes, settleSeconds, type Scene } from "./mote-scenes.ts";
import { stepSeconds } from "./scene.ts";

const batches = 11;
// A small scene's frame is shorter than the wait at the end of a batch, so that wait is shared among many.
const framesPerBatch = 20;

interface Result {
  adapter: string;
  /** Wall clock per frame, in the median batch. */
  frame_ms: number;
  /** Recording and submitting the median frame. */
  cpu_ms: number;
  /** In MiB. */
  memory_mb: number;
  alive: number;
  /** All the loads, started together. Pipelines that depend on the target are compiled later. */
  load_ms: number;
  longest_block_ms: number;
  /** Compiled by the loads and the warm-up. */
  pipelines: number;
}

/** Runs frames until the live count is steady and the last frame needed no new pipeline. */
async function warmUp(device: GPUDevice, host: Host, pipelines: PipelineWatch): Promise<void> {
  for (let time = 0, wasComplete = false; time < settleSeconds || !wasComplete; time += stepSeconds) {
    await pipelines.settled();
    const { started } = pipelines;
    await millisecondsPerFrame({ device, submitFrame: () => host.submitFrame() }, 1);
    wasComplete = pipelines.started === started;
  }
}

async function timeFrames(device: GPUDevice, host: Host): Promise<Pick<Result, "frame_ms" | "cpu_ms">> {
  const frameTimes = [];
  const cpuTimes: number[] = [];
  const submitFrame = () => {
    const start = performance.now();
    host.submitFrame();
    cpuTimes.push(performance.now() - start);
  };
  for (let batch = 0; batch < batches; batch++) {
    frameTimes.push(await millisecondsPerFrame({ device, submitFrame }, framesPerBatch));
  }
  return { frame_ms: rounded(median(frameTimes)), cpu_ms: rounded(median(cpuTimes)) };
}

async function countAlive(instances: Instance[]): Promise<number> {
  const counts = await Promise.all(instances.map((instance) => instance.counts()));
  return counts.flat().reduce((sum, { alive }) => sum + alive, 0);
}

async function measureScene({ effects, camera }: Scene): Promise<Result> {
  const device = await (await requestAdapter()).requestDevice();
  watchForErrors(device);
  const pipelines = new PipelineWatch(device);
  const engine = await Engine.create({ device });
  const enginePipelines = pipelines.started;

  const loading = await timeBlocking(() =>
    Promise.all(effects.map(async ({ text, place }) => ({ effect: await engine.load({ text }), place }))),
  );
  const instances = loading.result.map(({ effect, place }) => effect.spawn({ place }));

  const host = new Host(device, engine, camera);
  await warmUp(device, host, pipelines);
  const warmPipelines = pipelines.started;
  const times = await timeFrames(device, host);
  if (pipelines.started > warmPipelines) fail("a pipeline was compiled during the timed frames");
  const { memory } = engine;

  const energy = await measuredEnergy(device, host.target);
  const alive = await countAlive(instances);
  await checkForErrors(device);
  if (!(energy > 0)) fail(`the last frame's energy is ${energy}`);

  return {
    adapter: adapterName(device),
    ...times,
    memory_mb: rounded(memory / 2 ** 20),
    alive,
    load_ms: rounded(loading.elapsed),
    longest_block_ms: rounded(loading.longestBlock),
    pipelines: warmPipelines - enginePipelines,
  };
}

/** A process for each, so that none starts with the pipelines or the optimised code of the one before. */
function measureSeparately(names: string[], count: number): never {
  const script = [...process.execArgv, ...process.argv.slice(1, 2)];
  const failed = names.filter(
    (name) => spawnSync(process.execPath, [...script, name, `--count=${count}`], { stdio: "inherit" }).status !== 0,
  );
  if (failed.length > 0) fail(`failed: ${failed.join(", ")}`);
  process.exit(0);
}

const { names, count } = readSceneArguments([...scenes.keys()]);
if (names.length > 1) measureSeparately(names, count);
const [name = ""] = names;
const scene = scenes.get(name)?.(count) ?? fail(`no scene ${name}`);
// Node would print the line that threw, and the package is one long line.
succeed({ scene: name, ...(await measureScene(scene).catch(fail)) });
