// The API on a host's own device, which has WebGPU's default limits.
import assert from "node:assert/strict";
import { native, open, pageTest, write } from "./browser.js";
import { fountain } from "./effects.js";

async function host(page) {
  await open(page);
  await page.evaluate(async () => {
    globalThis.device = await (await navigator.gpu.requestAdapter()).requestDevice();
    globalThis.engine = await mote.Engine.create({ device });
    globalThis.frame = (seconds, record = () => {}) => {
      const encoder = device.createCommandEncoder();
      engine.update(encoder, seconds);
      record(encoder);
      device.queue.submit([encoder.finish()]);
      engine.submitted();
    };
  });
}

pageTest("after 2 s the particles are those of the native run", {}, async (page) => {
  write("fountain.toml", fountain);
  const { emitters } = JSON.parse(native("mote", "simulate", "fountain.toml", "--set", "lift=1.5", "-o", "native.csv"));
  await host(page);
  const seen = await page.evaluate(async () => {
    const effect = await engine.load("fountain.toml");
    const played = effect.spawn({ params: { lift: 1.5 } });
    const sought = effect.spawn({ params: { lift: 1.5 }, seed: 5 });
    sought.pause();
    for (let n = 0; n < 50; n++) frame(0.04);
    await sought.seek(2);
    const read = async (instance) => {
      const { columns, ids, values } = await instance.particles();
      return { time: instance.time, columns, ids: [...ids], values: [...values], counts: await instance.counts() };
    };
    return { played: await read(played), sought: await read(sought), csv: await (await fetch("native.csv")).text() };
  });
  const [header, ...rows] = seen.csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  assert.deepEqual(seen.sought, seen.played);
  assert.deepEqual(seen.played.counts, [{ ...emitters[0], wasCrowded: false, wasSoftened: false }]);
  assert.deepEqual(seen.played.columns, header.slice(1));
  assert.deepEqual(
    seen.played.ids,
    rows.map(([id]) => Number(id)),
  );
  const errors = rows.flatMap((row) => row.slice(1)).map((value, i) => Math.abs(value - seen.played.values[i]));
  assert.ok(rows.length > 500 && errors.every((error) => error < 1e-4), `the largest error is ${Math.max(...errors)}`);
});

pageTest("a burst collides with the host's multisampled, reversed depth, and then it is done", {}, async (page) => {
  await host(page);
  const seen = await page.evaluate(async () => {
    const text = `
      [[emitter]]
      name = "shot"
      capacity = 9
      position = [0, 0, 0.9]
      velocity = [0, 0, -8]
      update = [{ type = "collide_depth", kill = true }]
      [[emitter]]
      capacity = 99
      trigger = { emitter = "shot", on = "collision", count = 3 }`;
    const instance = (await engine.load({ text })).spawn();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const depth = device.createTexture({ size: [8, 8], format: "depth24plus", sampleCount: 4, usage });
    const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    const target = { width: 8, height: 8, format: "rgba16float" };
    const wall = { view: depth.createView(), depthLoadOp: "clear", depthStoreOp: "store", depthClearValue: 0.25 };
    for (let n = 0; n < 2; n++) {
      frame(0, (encoder) => {
        encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment: wall }).end();
        engine.collideWith(encoder, { view: identity, projection: identity, reversedDepth: true, target, depth });
      });
      await engine.runtime.gpu.compiler.settled();
    }
    instance.burst("shot", 2);
    instance.stop();
    frame(0.25);
    const { ids, values } = await instance.particles(1);
    let frames = 0;
    for (; !instance.done && frames < 100; frames++) {
      frame(0.1);
      await device.queue.onSubmittedWorkDone();
    }
    return { children: ids.length, z: values[2], frames };
  });
  assert.equal(seen.children, 6);
  assert.ok(Math.abs(seen.z - 0.25) < 1e-4 && seen.frames > 8 && seen.frames < 100, JSON.stringify(seen));
});

pageTest("it draws in the host's pass, behind its depth, and leaves nothing behind", {}, async (page) => {
  await host(page);
  const seen = await page.evaluate(async () => {
    const text =
      "[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\nupdate = [{ type = 'set', position = 'origin' }]\n" +
      "draw = { shape = 'square', size = 0.5, texture = 'green.png' }";
    const canvas = new OffscreenCanvas(2, 2);
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 2, 2);
    const effect = await engine.load({ text, files: { "green.png": await canvas.convertToBlob() } });
    const near = effect.spawn({ place: [0, 0.5, 0.25] });
    effect.spawn({ place: [0.75, 0, 0.75] });
    near.move([-0.75, 0, 0.25]);

    const attachment = GPUTextureUsage.RENDER_ATTACHMENT;
    const target = device.createTexture({
      size: [64, 1],
      format: "rgba8unorm",
      usage: attachment | GPUTextureUsage.COPY_SRC,
    });
    const depth = device.createTexture({
      size: [64, 1],
      format: "depth24plus",
      usage: attachment | GPUTextureUsage.TEXTURE_BINDING,
    });
    const inbox = device.createBuffer({ size: 256, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    const projection = identity.with(5, 64);
    const passWith = (encoder, depthLoadOp) =>
      encoder.beginRenderPass({
        colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
        depthStencilAttachment: { view: depth.createView(), depthLoadOp, depthStoreOp: "store", depthClearValue: 0.5 },
      });
    let pixels = [];
    for (let tries = 0; tries < 2000 && !pixels.includes(255); tries++) {
      frame(0.1, (encoder) => {
        passWith(encoder, "clear").end();
        const view = engine.prepare(encoder, { view: identity, projection, target, depth });
        const pass = passWith(encoder, "load");
        view.draw(pass);
        pass.end();
        encoder.copyTextureToBuffer({ texture: target }, { buffer: inbox }, [64, 1]);
      });
      await inbox.mapAsync(GPUMapMode.READ);
      pixels = [...new Uint8Array(inbox.getMappedRange())];
      inbox.unmap();
    }

    const memory = [engine.memory];
    effect.dispose();
    memory.push(engine.memory);
    const unanswered = (await engine.load({ text: "[[emitter]]\nrate = 9" })).spawn();
    frame(0.1);
    const reading = unanswered.counts().then(
      () => "answered",
      () => "refused",
    );
    engine.dispose();
    return {
      front: pixels.slice(32, 35),
      behind: pixels.slice(224, 227),
      memory,
      reading: await reading,
      live: gpu.live.size,
    };
  });
  assert.deepEqual(seen.front, [0, 255, 0]);
  assert.deepEqual(seen.behind, [0, 0, 0]);
  assert.ok(seen.memory[1] < seen.memory[0]);
  assert.equal(seen.reading, "refused");
  assert.equal(seen.live, 3, "only the host's own are left");
});

pageTest("problems have their place, and a bad version changes nothing", { expected: /WGSL|404/ }, async (page) => {
  write("in a folder/é.toml", "modules = ['push.wgsl']\n[[emitter]]\nupdate = [{ type = 'push' }]\ndraw = []");
  write("in a folder/push.wgsl", "fn push(p: Particle) -> Particle {\n  return oops(p);\n}");
  await host(page);
  const seen = await page.evaluate(async () => {
    const refusal = async (attempt) => {
      try {
        await attempt();
      } catch (error) {
        return error instanceof mote.MoteError ? error.message : error.stack;
      }
    };
    const emitter = (keys) => ({ text: `[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = 9\ndraw = []\n${keys}` });
    const effect = await engine.load(emitter("velocity = [1, 0, 0]"));
    const instance = effect.spawn();
    frame(0.25);
    const refusals = [
      await refusal(() => engine.load("in a folder/é.toml")),
      await refusal(() => effect.reload(emitter("position = 'vec3f(1.0, 2.0)'"))),
      await refusal(() => engine.load({ text: "[[emitter]]\ndraw.texture = ['no.png', '//example.com/a.png']" })),
      await refusal(() => effect.reload(emitter("capacity = 1_000_000_000"))),
      await refusal(() => instance.set("heat", 1)),
      await refusal(() => instance.move([NaN, 0, 0])),
      await refusal(() => instance.seek(-1)),
    ];
    await effect.reload(emitter("update = [{ type = 'gravity', acceleration = [0, 4, 0] }]"));
    frame(0.25);
    const velocity = [...(await instance.particles()).values.slice(3, 5)];
    instance.dispose();
    return { refusals: [...refusals, await refusal(() => instance.restart())], velocity };
  });
  const expected = [
    /^push.wgsl:2:10: .*oops/,
    /^effect:5:\d+: /,
    /effect:2:17: .*404[^]*effect:2:27: .*own origin/,
    /limit is 2.0 GiB/,
    /unknown param 'heat'/,
    /finite numbers/,
    /from 0 to/,
    /destroyed/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(seen.refusals[index], pattern);
  assert.deepEqual(
    seen.velocity.map((speed) => speed.toFixed(4)),
    ["1.0000", "1.0000"],
  );
});
