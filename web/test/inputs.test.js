// The host's own points and meshes, from arrays and from GPU buffers.
import assert from "node:assert/strict";
import { assertNear, burst, openEngine, ranges, spawning } from "./births.js";
import { open, pageTest, shows } from "./browser.js";

const fromPoints = spawning('type = "points", input = "cloud"', burst(2));
const fromMesh = spawning('type = "mesh", input = "body"', burst(500));

async function openWith(page, text) {
  await openEngine(page);
  await page.evaluate(async (text) => {
    globalThis.effect = await engine.load({ text });
    globalThis.onGpu = (array, usage = GPUBufferUsage.STORAGE) => {
      const buffer = device.createBuffer({ size: array.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
      device.queue.writeBuffer(buffer, 0, array);
      return buffer;
    };
  }, text);
}

pageTest("each instance has its own points, in any layout", {}, async (page) => {
  await openWith(page, fromPoints);
  const { inputs, rows } = await page.evaluate(async () => {
    const interleaved = new Float32Array([9, 1, 2, 0, 1, 0, 0, 9, 4, 5, 0, 0, 0, 1]);
    const within = (storage) => ({
      positions: { ...storage, offset: 4, stride: 28 },
      colors: { ...storage, offset: 16, stride: 28 },
    });
    const instances = [
      { positions: new Float32Array([1, 2, 0, 4, 5, 0]), colors: new Uint8Array([255, 0, 0, 255, 0, 0, 255, 255]) },
      { count: 2, positions: [1, 2, 4, 5], colors: new Float64Array([1, 0, 0, 0, 0, 1]) },
      { positions: new Float32Array([9, 1, 2, 0, 4, 5, 0]).subarray(1), colors: [1, 0, 0, 0, 0, 1] },
      within({ data: interleaved }),
      within({ buffer: onGpu(interleaved) }),
      { positions: onGpu(new Float32Array([1, 2, 0, 4, 5, 0])), colors: new Uint8Array([255, 0, 0, 0, 0, 255]) },
    ].map((points, index) => {
      const instance = effect.spawn({ place: [0, 0, index] });
      instance.setPoints("cloud", points);
      return instance;
    });
    step();
    return { inputs: effect.info.inputs, rows: await Promise.all(instances.map(rowsOf)) };
  });
  assert.deepEqual(inputs, [{ name: "cloud", isMesh: false }]);
  for (const [z, seen] of rows.entries()) assertNear(seen, [1, 2, z, 1, 0, 0, 4, 5, z, 0, 0, 1], 1e-6);
});

pageTest("births follow a skinned mesh's pose", {}, async (page) => {
  await openWith(page, fromMesh);
  const all = await page.evaluate(async () => {
    const lifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];
    const instances = [(array) => array, onGpu].map((place) => {
      const instance = effect.spawn();
      instance.setMesh("body", {
        positions: place(new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0])),
        indices: place(new Uint32Array([0, 1, 2, 0, 2, 3])),
        jointIndices: new Uint16Array([0, 0, 1, 1].flatMap((joint) => [joint, 0, 0, 0])),
        jointWeights: place(new Float32Array(16).map((_, at) => Number(at % 4 === 0))),
      });
      instance.setPose("body", place(new Float32Array([...lifted(1), ...lifted(3)])));
      return instance;
    });
    step();
    return Promise.all(instances.map(rowsOf));
  });
  for (const rows of all) assertNear(ranges(rows, 0, 1), [0, 1, 1, 4], 0.05);
});

pageTest("a bad input is refused by name", {}, async (page) => {
  await openWith(page, fromPoints);
  const messages = await page.evaluate(() => {
    const instance = effect.spawn();
    const positions = new Float32Array(6);
    return [
      () => instance.setPoints("clouds", { positions }),
      () => instance.setMesh("cloud", { positions: new Float32Array(9) }),
      () => instance.setPoints("cloud", positions),
      () => instance.setPoints("cloud", { positions: new Float32Array(7) }),
      () => instance.setPoints("cloud", { positions, count: -1 }),
      () => instance.setPoints("cloud", { positions, colors: new Uint8Array(3) }),
      () => instance.setPoints("cloud", { positions: onGpu(positions), count: 3 }),
      () => instance.setPoints("cloud", { positions: onGpu(positions, GPUBufferUsage.VERTEX) }),
    ].map((attempt) => {
      try {
        return attempt();
      } catch (error) {
        return error instanceof mote.MoteError ? error.message : error.stack;
      }
    });
  });
  const expected = [
    /'clouds'/,
    /'cloud'/,
    /^positions must be/,
    /^positions does not/,
    /count/,
    /colors/,
    /positions/,
    /storage/i,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
});

pageTest("a player's points outlast a lost device", { expected: /destroyed|lost/i }, async (page) => {
  const text = `view = { camera = { type = "pixels" }, tonemap = "raw" }
    [[emitter]]
    bursts = [{ count = 1 }]
    lifetime = inf
    spawn = [{ type = "points", input = "cloud" }]
    draw = { shape = "square", size = 20 }`;
  await open(page, '<canvas style="width: 200px; height: 100px"></canvas>');
  await page.evaluate(async (text) => {
    globalThis.player = await mote.Player.create(document.querySelector("canvas"));
    await player.load({ text });
    globalThis.cloud = { positions: new Float32Array([50, 50, 0]), colors: new Uint8Array([0, 255, 0]) };
    player.setPoints("cloud", globalThis.cloud);
  }, text);
  await shows(page, 50, 50, [0, 255, 0]);
  await page.evaluate(() => {
    globalThis.cloud.positions[0] = 150;
    player.device.destroy();
  });
  await shows(page, 150, 50, [0, 255, 0]);
});
