// The calls that games make, through the JavaScript API.
import assert from "node:assert/strict";
import { open, pageTest } from "./browser.js";

// The target is 8 pixels by 1. Under `flat`, the centre of pixel i is at x = i, and depth runs along -z.
async function game(page) {
  await open(page);
  await page.evaluate(async () => {
    const { RENDER_ATTACHMENT, COPY_SRC, COPY_DST, TEXTURE_BINDING } = GPUTextureUsage;
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const engine = await mote.Engine.create({ device });
    const target = device.createTexture({ size: [8, 1], format: "rgba8unorm", usage: RENDER_ATTACHMENT | COPY_SRC });
    const inbox = device.createBuffer({ size: 32, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const flat = (width) => ({
      view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
      projection: [2 / width, 0, 0, 0, 0, 2, 0, 0, 0, 0, -0.1, 0, 1 / width - 1, 0, 0, 1],
      target,
    });
    const swatch = device.createTexture({ size: [1, 1], format: "rgba8unorm", usage: TEXTURE_BINDING | COPY_DST });
    const paint = (...rgba) => device.queue.writeTexture({ texture: swatch }, new Uint8Array(rgba), {}, [1, 1]);
    // Returns a letter for each pixel's brightest channel.
    const frame = async (options = {}, record = () => {}) => {
      const encoder = device.createCommandEncoder();
      engine.update(encoder, 0.05);
      record(encoder);
      const view = engine.prepare(encoder, { ...flat(8), ...options });
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
      });
      view.draw(pass);
      pass.end();
      encoder.copyTextureToBuffer({ texture: target }, { buffer: inbox }, [8, 1]);
      device.queue.submit([encoder.finish()]);
      engine.submitted();
      await inbox.mapAsync(GPUMapMode.READ);
      const bytes = new Uint8Array(inbox.getMappedRange());
      const row = Array.from({ length: 8 }, (_, x) => ["r", "g", "b"].find((_, c) => bytes[4 * x + c] > 128) ?? ".");
      inbox.unmap();
      return row.join("");
    };
    Object.assign(globalThis, { device, engine, target, flat, swatch, paint, frame });
  });
}

const marks = `
  [[emitter]]
  name = "mark"
  capacity = 9
  lifetime = 99
  draw = { shape = "square", size = 1, texture = "swatch" }`;

pageTest("bursts show in the first frame, in the views that pick them, with the host's texture", {}, async (page) => {
  await game(page);
  const seen = await page.evaluate(async (text) => {
    paint(255, 0, 0, 255);
    const effect = await engine.load({ text }, { views: [{ target }], textures: { swatch } });
    const [first, second] = [effect.spawn(), effect.spawn({ layers: 2 })];
    first.burst("mark", 1, { position: [1, 0, -2] });
    first.burst("mark", 1, { position: [3, 0, -6] });
    second.burst("mark", 1, { position: [6, 0, -2] });
    const rows = {
      all: await frame(),
      layer: await frame({ layers: 2 }),
      far: await frame({ depthRange: [4, Infinity] }),
      viewport: await frame({ ...flat(4), viewport: [4, 0, 4, 1] }),
    };
    paint(0, 255, 0, 255);
    rows.refreshed = await frame({}, (encoder) => engine.refreshTexture(encoder, swatch));
    second.visible = false;
    rows.hidden = await frame();
    engine.shiftOrigin([1, 0, 0]);
    rows.shifted = await frame();
    for (let n = 0; n < 50 && !(first.bounds?.max[0] < 3.5); n++) await frame();
    return { rows, x: [first.bounds.min[0], first.bounds.max[0]], blocking: gpu.blockingPipelines };
  }, marks);
  assert.deepEqual(seen.rows, {
    all: ".r.r..r.",
    layer: "......r.",
    far: "...r....",
    viewport: ".....r.r",
    refreshed: ".g.g..g.",
    hidden: ".g.g....",
    shifted: "g.g.....",
  });
  assert.ok(seen.x[0] <= -0.5 && seen.x[0] > -1.5 && seen.x[1] >= 2.5 && seen.x[1] < 3.5, String(seen.x));
  assert.equal(seen.blocking, 0);
});

pageTest("a shot reports its hit on the host's collider once, and then disposes of itself", {}, async (page) => {
  await game(page);
  const seen = await page.evaluate(async () => {
    const text = `
      [[emitter]]
      name = "shot"
      bursts = [{ count = 1 }]
      velocity = [10, 0, 0]
      update = [{ type = "collide_world", kill = true }]
      report = { on = "collision" }`;
    const effect = await engine.load({ text }, { views: [{ target }] });
    engine.setColliders([{ type: "box", center: [3, 0, 0], size: [2, 9, 9] }]);
    const shot = effect.spawn({ destroyWhenDone: true });
    const events = [];
    for (let n = 0; n < 50 && (shot.exists || n < 12); n++) {
      await frame();
      events.push(...engine.takeEvents());
    }
    const rounded = (vector) => [...vector].map((x) => Math.round(100 * x) / 100 + 0);
    return {
      exists: shot.exists,
      dropped: engine.droppedEvents,
      events: events.map(({ instance, emitter, type, position, normal, speed }) => [
        instance === shot,
        emitter,
        type,
        rounded([...position, ...normal, speed]),
      ]),
    };
  });
  assert.deepEqual(seen, { exists: false, dropped: 0, events: [[true, "shot", "collision", [2, 0, 0, -1, 0, 0, 10]]] });
});

pageTest("misuse names the field", {}, async (page) => {
  await game(page);
  const messages = await page.evaluate(async (text) => {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const depth = device.createTexture({ size: [8, 1], format: "depth24plus", sampleCount: 4, usage });
    const instance = (await engine.load({ text }, { textures: { swatch } })).spawn();
    const prepare = (options) => engine.prepare(device.createCommandEncoder(), { ...flat(8), ...options });
    const attempts = [
      () => prepare({ depth }),
      () => prepare({ viewport: [6, 0, 4, 1] }),
      () => instance.burst("mark", 1, { normal: [0, 0, 0] }),
      () => engine.setColliders([{ type: "plane" }, { type: "sphere", radius: NaN }]),
      () => engine.load({ text }, { textures: { swatch: target } }),
    ];
    const messageOf = async (attempt) => attempt();
    return Promise.all(attempts.map((attempt) => messageOf(attempt).then(String, (error) => error.message)));
  }, marks);
  const fields = [/depth\.sampleCount/, /viewport/, /normal/, /colliders\[1\]\.radius/, /TEXTURE_BINDING/];
  for (const [index, field] of fields.entries()) assert.match(messages[index], field);
});

/** Draws until the row is as expected, since a view's pipelines compile in the background. */
async function rowBecomes(page, options, expected) {
  const seen = await page.evaluate(
    async ([options, expected]) => {
      let row;
      for (let tries = 0; tries < 2000 && row !== expected; tries++)
        row = await frame({ ...options, ...globalThis.textures });
      return row;
    },
    [options, expected],
  );
  assert.equal(seen, expected);
}

const playOne = (page, keys) =>
  page.evaluate(async (keys) => {
    (await engine.load({ text: `[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\n${keys}` })).spawn();
  }, keys);

pageTest("a view's lights and fog reach a draw's material", {}, async (page) => {
  await game(page);
  await playOne(
    page,
    `position = [3.5, 0, -5]
    draw = { shape = "square", size = 8, normal = [0, 0, 1], blend = "alpha", lit = true, material = { type = "set", color = 1 } }`,
  );
  const light = { direction: [0, 0, -1], color: [0, 0, 0], ambient: [0, 0, 0] };
  const lights = [
    { position: [0.5, 0, -4], color: [1, 0, 0] },
    { type: "spot", position: [6.5, 0, -4], direction: [0, 0, -1], angle: 40, color: [0, 9, 0] },
  ];
  await rowBecomes(page, { light, lights }, "rr....gg");
  await rowBecomes(page, { light, lights, fog: { color: [0, 0, 1], density: 9 } }, "bbbbbbbb");
});

pageTest("a shutter spreads a particle along the camera's motion", {}, async (page) => {
  await game(page);
  await playOne(page, `position = [3, 0, -5]\ndraw = { shape = "square", size = 1, color = [0, 2.4, 0] }`);
  await rowBecomes(page, {}, "...g....");
  const earlierView = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1];
  await rowBecomes(page, { lens: { shutter: 0.1 }, earlierView }, "..ggg...");
});

pageTest("distortion shows the host's colour", {}, async (page) => {
  await game(page);
  await playOne(
    page,
    `position = [3.5, 0, -5]\ndraw = { blend = "distort", shape = "square", size = 4, distortion = 0.5 }`,
  );
  await page.evaluate(() => {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const color = device.createTexture({ size: [8, 1], format: "rgba8unorm", usage });
    device.queue.writeTexture({ texture: color }, new Uint32Array(8).fill(0xffff0000), {}, [8, 1]);
    globalThis.textures = { color };
  });
  await rowBecomes(page, {}, "..bbbb..");
});
