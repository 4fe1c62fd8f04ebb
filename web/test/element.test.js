// <mote-effect>, as a guest on a page.
import assert from "node:assert/strict";
import { assertColor, eventually, frames, open, pageTest, screenshot, shows, write } from "./browser.js";
import { ground, red, square } from "./effects.js";

write("square.toml", `\uFEFF${square.replaceAll("\n", "\r\n")}`);
const element = (attributes = "", content = "") =>
  `<mote-effect src="square.toml" full-quality style="width: 200px; height: 100px" ${attributes}>${content}</mote-effect>`;
const ready = (page) =>
  page.evaluate(async () => void (globalThis.player = await document.querySelector("mote-effect").ready));
const set = (page, name, value) =>
  page.locator("mote-effect").evaluate((e, [a, b]) => e.setAttribute(a, b), [name, value]);

async function submitsDuring(page, count) {
  const before = await page.evaluate(() => gpu.submits);
  await frames(page, count);
  return (await page.evaluate(() => gpu.submits)) - before;
}

pageTest(
  "it follows its size, the screen's density, the pointer and its attributes",
  { deviceScaleFactor: 2, hasTouch: true },
  async (page) => {
    await open(page, element('params="tint=#00ff00"'));
    await shows(page, 219, 100, [0, 255, 0x33]);
    await shows(page, 220, 100, ground);
    await set(page, "params", "");
    await page.mouse.move(30, 40);
    await shows(page, 79, 80, red);

    await set(page, "style", "width: 300px; height: 200px");
    await shows(page, 590, 390, ground);
    assert.deepEqual(await page.locator("canvas").evaluate(({ width, height }) => [width, height]), [600, 400]);
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 250, y: 150 }] });
    await shows(page, 500, 300, red);
    assert.equal(await page.evaluate(() => gpu.blockingPipelines), 0);
  },
);

pageTest("a warm-up that takes many submits leaves its trails, at the start and after a seek", {}, async (page) => {
  write(
    "comet.toml",
    `warm_up = 1
view = { camera.type = "pixels", tonemap = "raw", background = "#000033", trail = 0 }
[[emitter]]
bursts = [{ count = 1 }]
capacity = 300_000
lifetime = inf
position = [20, 50]
velocity = [120, 0]
draw = { shape = "square", size = 20, color = [1, 0, 0], blend = "alpha" }`,
  );
  await open(page, element("paused").replace("square.toml", "comet.toml"));
  await ready(page);
  await shows(page, 20, 50, [255, 0, 0]);
  await shows(page, 170, 50, ground);
  await page.evaluate(() => player.seek(0.3));
  await shows(page, 170, 50, [255, 0, 0]);
  await shows(page, 20, 50, [255, 0, 0]);
});

pageTest("it rests while paused, off screen or hidden", {}, async (page) => {
  await open(page, `${element()}<div style="height: 3000px"></div>`);
  await shows(page, 100, 50, red);
  const rests = () => eventually(async () => assert.equal(await submitsDuring(page, 10), 0));
  const runs = () => eventually(async () => assert.ok((await submitsDuring(page, 10)) > 0));
  for (const [stop, start] of [
    [() => scrollTo(0, 2000), () => scrollTo(0, 0)],
    [() => (document.body.hidden = true), () => (document.body.hidden = false)],
    [
      () => document.querySelector("mote-effect").toggleAttribute("paused"),
      () => document.querySelector("mote-effect").toggleAttribute("paused"),
    ],
  ]) {
    await page.evaluate(stop);
    await rests();
    await page.evaluate(start);
    await runs();
  }
});

pageTest("it rests while nothing is alive, until the pointer, a param or a burst brings more", {}, async (page) => {
  write(
    "idle.toml",
    `params.rate = 0
view = { camera.type = "pixels", tonemap = "raw", background = "#000033" }
[[emitter]]
name = "dots"
rate = "params.rate + 30 * f32(pointer_active)"
capacity = 100
lifetime = 0.3
position = [100, 50]
draw = { shape = "square", size = 20, color = [1, 0, 0], blend = "alpha" }`,
  );
  await open(page, element().replace("square.toml", "idle.toml"));
  await ready(page);
  const rests = async () => {
    await eventually(async () => assert.equal(await submitsDuring(page, 30), 0));
    assertColor((await screenshot(page)).at(100, 50), ground);
  };
  await rests();
  await page.mouse.move(30, 40);
  await shows(page, 100, 50, [255, 0, 0]);
  await page.mouse.move(300, 200);
  await rests();
  await set(page, "params", "rate=30");
  await shows(page, 100, 50, [255, 0, 0]);
  await set(page, "params", "");
  await rests();
  const spawned = await page.evaluate(async () => {
    const [before] = await player.counts();
    player.burst("dots", 7);
    await new Promise((resolve) => player.addEventListener("idle", resolve));
    const [after] = await player.counts();
    return [after.spawned - before.spawned, after.alive];
  });
  assert.deepEqual(spawned, [7, 0]);
});

pageTest(
  "with reduced motion it shows a still, until it is told to play",
  { reducedMotion: "reduce" },
  async (page) => {
    await open(page, element());
    await ready(page);
    await eventually(async () => assert.equal(await submitsDuring(page, 10), 0));
    await shows(page, 100, 50, red);
    await eventually(async () => assert.deepEqual(await page.evaluate(() => [player.time, player.paused]), [2, true]));
    await page.evaluate(() => player.play());
    await page.waitForFunction(() => player.time > 2);
  },
);

pageTest("a transparent one lets the page through", {}, async (page) => {
  await open(
    page,
    `<div style="background: linear-gradient(90deg, #000 50%, #fff 50%); width: 200px">${element('transparent params="tint=0.6,0.2,0"')}</div>`,
  );
  await shows(page, 95, 50, [153, 51, 0]);
  const seen = await screenshot(page);
  assertColor(seen.at(105, 50), [255, 153, 102]);
  assertColor(seen.at(10, 10), [0, 0, 0]);
  assertColor(seen.at(190, 10), [255, 255, 255]);
});

pageTest("many share a device and its pipelines, recover when it is lost, and free everything", {}, async (page) => {
  await open(page, element() + element('params="tint=0,1,0"') + element("paused"));
  const allShow = async () => {
    await shows(page, 100, 50, red);
    await shows(page, 100, 150, [0, 255, 0x33]);
    await shows(page, 100, 250, red);
  };
  await allShow();
  assert.equal(await page.evaluate(() => gpu.devices.length), 1);

  await ready(page);
  await page.evaluate(() => gpu.devices[0].destroy());
  await page.waitForFunction(() => player.device === gpu.devices[1] && player.time > 0.1);
  await allShow();
  await page.evaluate(() => document.body.append(document.querySelector("mote-effect")));
  await shows(page, 100, 50, [0, 255, 0x33]);
  assert.equal(await page.evaluate(() => gpu.devices.length), 2);

  const pipelines = await page.evaluate(() => gpu.pipelines);
  await page.evaluate(() => document.body.replaceChildren());
  await frames(page, 2);
  await page.evaluate(
    (html) => (document.body.innerHTML = html),
    element() + element('params="tint=0,1,0"') + element(),
  );
  await allShow();
  assert.equal(await page.evaluate(() => gpu.pipelines), pipelines);

  await page.clock.install();
  await page.evaluate(() => document.body.replaceChildren());
  await page.clock.fastForward(30_000);
  assert.equal(await page.evaluate(async () => (await gpu.devices[1].lost).reason), "destroyed");
  assert.equal(await page.evaluate(() => gpu.live.size), 0);
});

pageTest(
  "a player keeps its canvas's layout, and its calls wait their turn",
  { deviceScaleFactor: 2 },
  async (page) => {
    await open(
      page,
      '<canvas width="60" height="30"></canvas><div style="width: 80px"><canvas style="width: 100%"></canvas></div>',
    );
    const seen = await page.evaluate(async () => {
      const text = "params.rate = 100\n[[emitter]]\nrate = 'params.rate'\ncapacity = 999\nlifetime = 9\ndraw = []";
      const canvases = [...document.querySelectorAll("canvas")];
      const [leaving, ...players] = await Promise.all(
        [canvases[0], ...canvases].map((canvas) => mote.Player.create(canvas)),
      );
      leaving.dispose();
      const alive = async () => (await players[0].counts())[0].alive;
      for (const each of players) each.pause();
      await Promise.all(players.map((each) => each.load({ text }, { time: 1 })));
      const counts = [await alive()];
      const refusal = await players[0].load({ text }, { time: -1 }).catch((error) => error.name);
      await Promise.all([players[0].load({ text }), players[0].seek(0.5)]);
      counts.push(await alive());
      players[0].device.destroy();
      await players[0].device.lost;
      await new Promise(requestAnimationFrame);
      players[0].set("rate", 300);
      counts.push(await alive());
      for (let n = 0; n < 10 || canvases[1].width !== 160; n++) await new Promise(requestAnimationFrame);
      return { counts, refusal, sizes: canvases.map((each) => [each.clientWidth, each.clientHeight, each.width]) };
    });
    assert.deepEqual(seen, {
      counts: [101, 51, 151],
      refusal: "MoteError",
      sizes: [
        [60, 30, 120],
        [80, 40, 160],
      ],
    });
  },
);

const recordErrors = (page) =>
  page.addInitScript(() => {
    globalThis.errors = [];
    addEventListener("error", ({ message }) => globalThis.errors.push(message), true);
  });
const reported = (page, text) => page.waitForFunction((text) => globalThis.errors.at(-1)?.includes(text), text);

pageTest("without WebGPU it shows its content alone", { expected: /does not have WebGPU/ }, async (page) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await recordErrors(page);
  write(
    "poster.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9H0z" fill="#0f0"/></svg>',
  );
  const wide = element("", '<img src="poster.svg" alt="">').replace("width: 200px", "margin: 0 20px");
  await open(page, wide + element("", "<b>A picture of fire</b>"));
  await reported(page, "this browser does not have WebGPU");
  await page.getByText("A picture of fire").waitFor();
  assert.equal(await page.getByText("WebGPU").count(), 0);
  await shows(page, 21, 1, [0, 255, 0]);
  const seen = await screenshot(page);
  assertColor(seen.at(378, 98), [0, 255, 0]);
  assertColor(seen.at(382, 98), [255, 255, 255]);
});

pageTest("a bad effect is reported at its place", { expected: /<mote-effect>|404/ }, async (page) => {
  write("bad.toml", "[[emitter]]\n'<img src=x>' = 1");
  await recordErrors(page);
  await open(page, element());
  await set(page, "src", "bad.toml");
  await reported(page, "bad.toml:2:1: unknown key '<img src=x>'");
  await set(page, "src", "missing.toml");
  await reported(page, "missing.toml: cannot be fetched: the server answered 404");
  await set(page, "src", "square.toml");
  await shows(page, 100, 50, red);
  await page.locator("mote-effect").evaluate((e, text) => (e.src = { text }), square.replace("[1, 0, 0]", "[0, 1, 0]"));
  await shows(page, 100, 50, [0, 255, 0x33]);
  await set(page, "src", "");
  await shows(page, 100, 50, [0, 0, 0]);
});
