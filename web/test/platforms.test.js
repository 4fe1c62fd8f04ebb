// Other browsers and GPUs. Each test alters a call of Chromium's real WebGPU to behave as it does there.
import assert from "node:assert/strict";
import path from "node:path";
import { folder, open, pageTest, shows, write } from "./browser.js";
import { red, square } from "./effects.js";

write("square.toml", square);
const element = '<mote-effect src="square.toml" style="width: 200px; height: 100px"></mote-effect>';
const ready = (page) =>
  page.evaluate(async () => void (globalThis.player = await document.querySelector("mote-effect").ready));

async function host(page) {
  await open(page);
  await page.evaluate(async () => {
    globalThis.device = await (await navigator.gpu.requestAdapter()).requestDevice();
    globalThis.engine = await mote.Engine.create({ device });
  });
}

/** As Firefox does. The page's clock moves only then, so the number of waits does not depend on the machine. */
function answerWaitsFromATimer() {
  const real = GPUQueue.prototype.onSubmittedWorkDone;
  let now = 0;
  performance.now = () => now;
  gpu.waits = 0;
  GPUQueue.prototype.onSubmittedWorkDone = async function () {
    const tick = now + 100;
    gpu.waits++;
    await real.call(this);
    now = Math.max(now, tick);
  };
}

pageTest("where waits are answered from a timer, a seek needs few of them", {}, async (page) => {
  await page.addInitScript(answerWaitsFromATimer);
  await open(page, '<canvas width="8" height="8" hidden></canvas>');
  const seen = await page.evaluate(async () => {
    const player = await mote.Player.create(document.querySelector("canvas"));
    player.pause();
    const seek = async (view, time) => {
      await player.load({ text: `${view}\n[[emitter]]\nrate = 10\nlifetime = 99\ndraw = []` });
      const before = gpu.waits;
      await player.seek(time);
      return { waits: gpu.waits - before, time: player.time, alive: (await player.counts())[0].alive };
    };
    return { plain: await seek("", 5), trails: await seek("view.trail = 1", 1) };
  });
  assert.deepEqual([seen.plain.time, seen.plain.alive, seen.trails.time, seen.trails.alive], [5, 51, 1, 11]);
  assert.ok(seen.plain.waits <= 8 && seen.trails.waits <= 8, JSON.stringify(seen));
});

pageTest("however quick its steps have been, a seek bounds each submit by the capacity", {}, async (page) => {
  await page.addInitScript(answerWaitsFromATimer);
  await host(page);
  const longestStrides = await page.evaluate(async () => {
    const longestStride = async (keys) => {
      const effect = await engine.load({ text: `[[emitter]]\nbursts = [{ time = 9, count = 1 }]\ndraw = []\n${keys}` });
      const instance = effect.spawn();
      const times = [];
      device.queue.submit = (buffers) => {
        times.push(instance.time);
        GPUQueue.prototype.submit.call(device.queue, buffers);
      };
      await instance.seek(keys.includes("flock") ? 0.5 : 3);
      delete device.queue.submit;
      effect.dispose();
      return Math.round(60 * Math.max(...times.slice(1).map((time, i) => time - times[i])));
    };
    return [
      await longestStride("capacity = 9"),
      await longestStride(`capacity = ${2 ** 21}`),
      await longestStride(`capacity = ${2 ** 16}\nupdate = [{ type = "flock" }]`),
    ];
  });
  assert.deepEqual(longestStrides, [64, 31, 16]);
});

pageTest("players share one small query set, until the last of them goes", {}, async (page) => {
  await open(page, element.repeat(3));
  await shows(page, 100, 250, red);
  await page.evaluate(() => document.querySelector("mote-effect").remove());
  await ready(page);
  await page.waitForFunction(() => player.time > 0.2 && player.stats.gpuMilliseconds > 0);
  const counts = await page.evaluate(() =>
    [...gpu.live].filter((each) => each instanceof GPUQuerySet).map(({ count }) => count),
  );
  assert.deepEqual(counts, [256]);
});

/** Makes each frame take 200 ms by the clock, which no quality can hold. */
function slowWaitsOnceLoaded() {
  const real = GPUQueue.prototype.onSubmittedWorkDone;
  GPUQueue.prototype.onSubmittedWorkDone = function () {
    const waited = () => new Promise((resume) => setTimeout(resume, globalThis.player ? 200 : 0));
    return (globalThis.queued = Promise.all([real.call(this), globalThis.queued]).then(waited));
  };
}

const faultsOfMetal = {
  "query sets are refused": () => {
    const real = GPUDevice.prototype.createQuerySet;
    GPUDevice.prototype.createQuerySet = function (descriptor) {
      return real.call(this, { ...descriptor, count: 5000 });
    };
  },
  "timestamps are zeros": () => {
    GPUCommandEncoder.prototype.resolveQuerySet = () => {};
  },
};

for (const [fault, alter] of Object.entries(faultsOfMetal)) {
  pageTest(`where ${fault}, players play and quality follows the clock`, {}, async (page) => {
    await page.addInitScript(alter);
    await page.addInitScript(slowWaitsOnceLoaded);
    await open(page, element.repeat(2));
    await shows(page, 100, 50, red);
    await shows(page, 100, 150, red);
    await ready(page);
    await page.waitForFunction(() => player.stats.quality.resolution < 0.3);
  });
}

pageTest("a compatibility device is refused at once, with what it lacks", {}, async (page) => {
  await open(page);
  const seen = await page.evaluate(async () => {
    const attempt = async (featureLevel, descriptor, alter = () => {}) => {
      const device = await (await navigator.gpu.requestAdapter({ featureLevel })).requestDevice(descriptor);
      alter(device);
      return mote.Engine.create({ device }).then(
        () => "accepted",
        (error) => `${error.name}: ${error.message}`,
      );
    };
    const requiredLimits = {
      maxComputeInvocationsPerWorkgroup: 256,
      maxComputeWorkgroupSizeX: 256,
      maxStorageBuffersInVertexStage: 8,
    };
    return [
      await attempt("compatibility", {}),
      await attempt("compatibility", { requiredLimits }),
      await attempt("compatibility", { requiredFeatures: ["core-features-and-limits"] }),
      // A browser with no compatibility mode.
      await attempt("core", {}, (device) => Object.defineProperty(device, "features", { value: new Set() })),
    ];
  });
  assert.match(seen[0], /^MoteError: .*"core-features-and-limits"; maxComputeInvocationsPerWorkgroup is 128, not 256/);
  assert.match(seen[1], /^MoteError: .*"core-features-and-limits"\. /);
  assert.deepEqual(seen.slice(2), ["accepted", "accepted"]);
});

pageTest("an error keeps its cause, and an internal one is caught too", {}, async (page) => {
  await host(page);
  const seen = await page.evaluate(async () => {
    const refusal = async () => {
      const attempt = async () => {
        const engine = await mote.Engine.create({ device });
        await engine.load({ text: "[[emitter]]\nrate = 9" });
      };
      return attempt().catch((error) => error.message);
    };
    const { createBuffer, pushErrorScope, popErrorScope } = GPUDevice.prototype;
    device.createBuffer = (descriptor) => createBuffer.call(device, { ...descriptor, size: 2 ** 40 });
    const invalid = await refusal();
    delete device.createBuffer;

    const filters = [];
    device.pushErrorScope = (filter) => filters.push(filter) && pushErrorScope.call(device, filter);
    device.popErrorScope = () => {
      const caught = popErrorScope.call(device);
      if (filters.pop() !== "internal") return caught;
      return Promise.resolve(new GPUInternalError("The driver gave up.\n - While calling [Device].CreateBuffer().\n"));
    };
    return { invalid, internal: await refusal() };
  });
  assert.match(seen.invalid, /the GPU could not make .*: Buffer size \(1099511627776\) exceeds/);
  assert.doesNotMatch(seen.invalid, /While/);
  assert.match(seen.internal, /the GPU could not make .*: The driver gave up\.$/);
});

pageTest("a sandboxed frame loads an effect and its files", {}, async (page) => {
  write("framed.toml", `modules = ["still.wgsl"]\n${square}`);
  write("still.wgsl", "fn still(p: Particle) -> Particle { return p; }");
  write(
    "frame.html",
    `<!doctype html><body style="margin: 0"><script type="module" src="mote.js"></script>${element.replace("square", "framed")}`,
  );
  await page.route(/\.(js|toml|wgsl)$/, (route) =>
    route.fulfill({
      path: path.join(folder, new URL(route.request().url()).pathname),
      headers: { "access-control-allow-origin": "*" },
    }),
  );
  await open(page, '<iframe sandbox="allow-scripts" src="frame.html" style="border: 0"></iframe>');
  await shows(page, 100, 50, red);
});

pageTest("numbers are read as the native programs read them", {}, async (page) => {
  await host(page);
  const seen = await page.evaluate(async () => {
    const read = (number) =>
      engine.load({ text: `params.x = ${number}\n[[emitter]]\ndraw = []` }).then(
        (effect) => effect.info.params[0].value[0],
        (error) => error.message,
      );
    const values = [];
    for (const number of ["+1_0.25", "-6.25E-2", "1e+3", "1e-400", "1e400"]) values.push(await read(number));
    return values;
  });
  assert.deepEqual(seen.slice(0, 4), [10.25, -0.0625, 1000, 0]);
  assert.match(seen[4], /^effect:1:\d+: .*'1e400'/);
});
