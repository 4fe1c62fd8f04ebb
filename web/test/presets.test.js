// mote-particles/presets, from the tarball, in a new project's production build.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, frames, pageTest, screenshot, watchChunks, write } from "./browser.js";
import { buildSite, checkTypes, project, run, snippets } from "./project.js";

const oneShots = ["confetti", "fireworks", "sparkles", "hearts"];
const backgrounds = ["starfield", "bokeh", "waves", "network"];
const names = [...oneShots, ...backgrounds, "snow", "cursorTrail", "text", "logo"];

const documented = (heading) => snippets("web/docs/presets.md", heading);
const [onClick] = documented("Presets");
const [cannons] = documented("One-shots");
const [snowInHero, textAndLogo] = documented("Continuous presets");
const [asEffect] = documented("As an effect");
const examples = { onClick, cannons, snowInHero, textAndLogo, asEffect };

const viewport = { width: 240, height: 160 };
const [pink, purple, green, white] = [
  [255, 51, 102],
  [102, 51, 153],
  [0, 128, 0],
  [255, 255, 255],
];

for (const [name, code] of Object.entries(examples)) write(`project/all/${name}.js`, code);
write(
  "project/all/main.js",
  `import * as presets from "mote-particles/presets";
  globalThis.presets = presets;
  globalThis.examples = { ${Object.keys(examples).map((name) => `${name}: () => import("./${name}.js")`)} };`,
);
write("project/all/index.html", '<!doctype html><body style="margin: 0"><script type="module" src="main.js"></script>');
write(
  "project/all/public/logo.svg",
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v1H0z" fill="green"/></svg>',
);
const site = await buildSite("all");

/* global presets, handle */

const exactly = (color) => (pixel) => pixel.every((level, i) => level === color[i]);
const isInked = (pixel) => !exactly(white)(pixel);
const isGreenish = ([r, g, b]) => g > r + 25 && Math.abs(r - b) <= 1;

/** Waits until at least `count` pixels match, and gives their places. */
const appears = (page, matches, count = 10) =>
  eventually(async () => {
    const places = (await screenshot(page)).find(matches);
    assert.ok(places.length >= count, `only ${places.length} pixels match`);
    return places;
  });

const assertBlank = async (page) => assert.equal((await screenshot(page)).find(isInked).length, 0);
const setBody = (page, html) => page.evaluate((inner) => void (document.body.innerHTML = inner), html);
const runExample = (page, name) => page.evaluate((key) => void globalThis.examples[key](), name);

async function startPreset(page, name, options) {
  const start = ([key, given]) => (globalThis.handle = presets[key](given)).ready;
  assert.equal(await page.evaluate(start, [name, options]), true);
}

test("a bundle has only the preset that it imports, in under 8 KB gzipped", async () => {
  for (const name of names) {
    write(`project/${name}/index.html`, '<script type="module" src="main.js"></script>');
    write(`project/${name}/main.js`, `import { ${name} } from "mote-particles/presets"; ${name}();`);
    await buildSite(name, { build: { modulePreload: false, rollupOptions: { external: /\/mote\.js$/ } } });
    const [bundle] = fs.globSync(`${project}/${name}/dist/assets/*.js`).map((file) => fs.readFileSync(file, "utf8"));
    assert.equal(bundle.match(/^modules = /gm).length, 1, name);
    assert.ok(gzipSync(bundle).length < 8000, `${name} is ${gzipSync(bundle).length} bytes`);
  }
});

test("a server can import and call them, and their types are whole", () => {
  const script = `import * as all from "mote-particles/presets";
    await all.confetti();
    console.log(await all.snow().ready, await all.hearts.preload(), Object.keys(all).join())`;
  assert.equal(run("node", ["--input-type=module", "--eval", script]), `false false ${names.toSorted()}`);
  write(
    "project/typed.ts",
    `import { Player } from "mote-particles";
    import { confetti, snow, text } from "mote-particles/presets";
    document.body.onclick = confetti;
    document.body.addEventListener("keydown", confetti);
    await confetti({ x: 1, y: 2, spread: 30, colors: ["red"] });
    text({ text: "a" }).set({ text: "b", fill: 1 });
    await (await Player.create(document.createElement("canvas"))).load(snow.source);
    export const wind: number | undefined = snow.source.paramTypes?.wind;
    // @ts-expect-error
    snow({ spread: 30 });
    // @ts-expect-error
    text({ text: 1 });`,
  );
  checkTypes("typed.ts");
});

pageTest("without WebGPU they fetch nothing, and say why once", { expected: /not have WebGPU/ }, async (page) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  const [messages, scripts] = [[], []];
  page.on("console", (message) => message.type() === "warning" && messages.push(message.text()));
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body()));
  await page.goto(site);
  const results = await page.evaluate(async () => [
    await presets.confetti(),
    await presets.confetti.preload(),
    await presets.text({ text: "a" }).ready,
    document.querySelectorAll("canvas").length,
  ]);
  assert.deepEqual(results, [undefined, false, false, 0]);
  assert.deepEqual(messages, ["mote: this browser does not have WebGPU"]);
  assert.ok(Buffer.concat(await Promise.all(scripts)).length < 100_000);
});

// The checks share a page, since each new page compiles the engine's shaders again.
const checks = {
  async "calls in one frame keep their own places, counts and colours, and resolve apart"(page) {
    assert.equal(await page.evaluate(() => presets.confetti.preload()), true);
    await page.evaluate(() => {
      const still = { y: 80, power: 0, gravity: 0 };
      globalThis.finished = [];
      globalThis.calls = [
        { x: 40, count: 40, duration: 2.5, colors: ["#ff3366"] },
        { x: 120, count: 0, duration: 0.1, colors: ["green"] },
        { x: 200, count: 40, duration: 1.5, colors: ["rebeccapurple"] },
      ].map((options) => presets.confetti({ ...still, ...options }).then(() => globalThis.finished.push(options.x)));
    });
    await eventually(async () => {
      const seen = await screenshot(page);
      const [left, right] = [pink, purple].map((color) => seen.find(exactly(color)));
      assert.ok(left.length > 20 && left.every(({ x, y }) => Math.hypot(x - 40, y - 80) < 70));
      assert.ok(right.length > 20 && right.every(({ x, y }) => Math.hypot(x - 200, y - 80) < 70));
      assert.equal(seen.find(isGreenish).length, 0);
    });
    assert.deepEqual(
      await page.evaluate(() => Promise.all(globalThis.calls).then(() => globalThis.finished)),
      [120, 200, 40],
    );
    await assertBlank(page);
  },

  async "when all have gone, the overlay is hidden, does no work, and in time frees its render targets"(page) {
    await page.evaluate(() => presets.confetti({ duration: 0.1 }));
    await page.waitForFunction(() => document.querySelector("canvas").style.visibility === "hidden");
    const submits = await page.evaluate(() => gpu.submits);
    await page.mouse.move(50, 50);
    await frames(page, 10);
    assert.equal(await page.evaluate(() => gpu.submits), submits);
    // The next check finds it so.
    await page.waitForFunction(() => [...gpu.live].every(({ width }) => width !== innerWidth));
  },

  async "the documented confetti comes from a click and from corners, and lets clicks through"(page) {
    await setBody(page, '<button style="all: unset; position: fixed; inset: 0"></button>');
    await page.evaluate(() => globalThis.examples.onClick().then(() => undefined));
    await page.mouse.click(120, 150);
    await appears(page, isInked, 200);
    assert.equal(await page.evaluate(() => document.elementFromPoint(120, 80).localName), "button");
    assert.equal(await page.getAttribute("canvas", "aria-hidden"), "true");
    await runExample(page, "cannons");
    await appears(page, exactly(purple));
  },

  async "the other one-shots play in the colour given"(page) {
    for (const [name, options] of Object.entries({
      fireworks: { count: 1, duration: 3.3 },
      sparkles: {},
      hearts: {},
    })) {
      assert.equal(await page.evaluate((key) => presets[key].preload(), name), true);
      await page.evaluate(([key, given]) => void presets[key]({ colors: "green", size: 2, ...given }), [name, options]);
      await appears(page, exactly(green));
      // A canvas that is out of the page rests, which is quicker than waiting for the end.
      await setBody(page, "");
    }
  },

  async "the backgrounds lie between an element's background and its content, and leave it as it was"(page) {
    const html = `<div id="box" style="width: 160px; height: 160px; background: white;"><div
      style="height: 120px; width: 40px; background: #f36"></div></div>`;
    await setBody(page, html);
    const before = await page.innerHTML("body");
    for (const name of backgrounds) {
      await startPreset(page, name, { target: "#box", colors: ["green"], density: 2 });
      assert.ok((await appears(page, isGreenish, 30)).every(({ x }) => x < 160));
      assert.equal((await screenshot(page)).find(exactly(pink)).length, 40 * 120);
      await page.evaluate(() => handle.stop());
      assert.equal(await page.innerHTML("body"), before);
    }
  },

  async "the cursor trail follows the pointer"(page) {
    await page.mouse.move(20, 40);
    await startPreset(page, "cursorTrail", { colors: ["green"] });
    let moves = 0;
    await eventually(async () => {
      await page.mouse.move(moves++ % 2 ? 20 : 220, 40, { steps: 2 });
      const trail = (await screenshot(page)).find(exactly(green));
      assert.ok(trail.length > 50 && trail.every(({ y }) => y < 110));
    });
    await page.evaluate(() => handle.stop());
  },

  async "the documented snow takes its new colour, and stops at a click"(page) {
    await setBody(page, '<div id="hero" style="height: 160px"></div>');
    await runExample(page, "snowInHero");
    await appears(page, exactly([135, 206, 235]));
    await page.mouse.click(100, 100);
    await assertBlank(page);
  },

  async "a source plays in the element"(page) {
    await setBody(page, '<mote-effect transparent full-quality style="height: 160px"></mote-effect>');
    await runExample(page, "asEffect");
    await appears(page, ([r, , b]) => b > r + 60, 300);
  },

  async "none of those needs a chunk"(_, fetchedChunks) {
    assert.deepEqual(fetchedChunks(), []);
  },

  async "text stays text, and flows into new text"(page) {
    await page.mouse.move(0, 0);
    await startPreset(page, "text", { text: '"""\n[[emitter]]', colors: ["green"] });
    await appears(page, isGreenish, 300);
    await page.evaluate(() => handle.set({ text: "I", font: "sans-serif", size: 3, colors: ["#ff3366"] }));
    await eventually(async () => {
      const letter = (await screenshot(page)).find(exactly(pink));
      assert.ok(letter.length > 500 && letter.every(({ x }) => Math.abs(x - 120) < 50));
    });
    await page.evaluate(() => handle.stop());
  },

  async "with reduced motion, one-shots are skipped, and the documented text and logo are stills"(page) {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await setBody(page, '<div id="title" style="height: 80px">Hello</div><div id="brand" style="height: 80px"></div>');
    await page.evaluate(() => presets.confetti({ duration: 600 }));
    await runExample(page, "textAndLogo");
    // The image's upper half is green.
    assert.ok((await appears(page, isGreenish, 1000)).every(({ y }) => y > 70 && y < 140));
    await appears(page, exactly(green));
    await eventually(async () => {
      const before = await screenshot(page);
      assert.ok(before.find(([r, g]) => r > g + 80).length > 300);
      assert.equal(before.find((pixel) => Math.max(...pixel) < 60).length, 0);
      await frames(page, 5);
      assert.ok(before.data.equals((await screenshot(page)).data));
    });
    await page.emulateMedia({ reducedMotion: "no-preference" });
  },

  async "bad options are reported, and leave nothing behind"(page) {
    const messages = [];
    page.on("console", (message) => message.type() === "warning" && messages.push(message.text()));
    const started = await page.evaluate(async () => {
      await presets.confetti({ x: NaN });
      await presets.confetti({ colors: ["blurple"], size: -1, duration: 0.1, particleCount: 9 });
      const stopped = presets.snow();
      stopped.stop();
      const handles = [stopped, presets.snow({ target: "#none" }), presets.logo({ target: "body", src: "none.svg" })];
      return Promise.all(handles.map(({ ready }) => ready));
    });
    assert.deepEqual(started, [false, false, false]);
    assert.equal(await page.locator("canvas").count(), 1);
    assert.equal(messages.length, 6);
    for (const reason of [/x and y/, /blurple/, /size/, /particleCount/, /#none/, /404.*none\.svg/])
      assert.match(messages.join(), reason);
  },
};

const expected = /x and y|blurple|'size'|particleCount|#none|404/;

pageTest("every preset shows on a page", { viewport, expected, timeout: 600_000 }, async (page) => {
  const fetchedChunks = watchChunks(page);
  await page.goto(site);
  for (const [name, check] of Object.entries(checks)) {
    await setBody(page, "");
    await check(page, fetchedChunks).catch((cause) => Promise.reject(new Error(name, { cause })));
  }
});
