// The playground, built as ./mote web builds it and served from a sub-path.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertColor, eventually, folder, pageTest, root, screenshot, server, write } from "./browser.js";

const moteWeb = (...words) =>
  spawnSync(process.execPath, ["scripts/playground.ts", ...words], {
    cwd: path.join(root, "web"),
    env: { ...process.env, MOTE_CALLER: folder },
    encoding: "utf8",
    timeout: 60_000,
  });

write("some/site/mine.txt", "not the build's");
const built = moteWeb("--output", "some/site");
assert.equal(built.status, 0, built.stderr);

const site = `${server.url}some/site/`;
const desktop = { viewport: { width: 700, height: 420 } };
const pack = (json) => `${site}#code=${gzipSync(json).toString("base64url")}`;
const linkTo = (text, modules = {}, name = "square") => pack(JSON.stringify({ name, text, modules }));

const square = (color, top = "") => `${top}
view = { camera = { type = "pixels" }, tonemap = "raw" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = [60, 90]
[emitter.draw]
shape = "square"
size = 80
color = ${color}`;

const squareIs = (page, color) =>
  eventually(async () => assertColor((await screenshot(page.locator("canvas"))).at(60, 90), color));
const reads = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const code = (page) => page.locator(".cm-content");

async function retype(page, text) {
  await code(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** For what needs no picture, this saves compiling shaders. */
const removeWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);

test("the command explains what it refuses, and leaves other files alone", () => {
  assert.ok(fs.existsSync(path.join(folder, "some/site/mine.txt")));
  assert.match(moteWeb("--help").stdout, /--output DIR/);
  for (const [words, status, message] of [
    [["--prot", "1"], 2, /^mote web: .*--prot.*\n$/],
    [["--port", "high"], 2, /^mote web: .*not 'high'.*\n$/],
    [["--port", new URL(server.url).port], 1, /^mote web: port \d+ is in use.*\n$/],
  ]) {
    const result = moteWeb(...words);
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
});

pageTest("an edit shows, and an error is marked while the last good version plays", desktop, async (page) => {
  await page.goto(linkTo(square("[1, 0, 0]")));
  await squareIs(page, [255, 0, 0]);
  await reads(page.locator("#stats"), /^1 alive\s+[\d.]+ ms\s+\d+ fps/);
  await retype(page, square("[0, 1, 0]"));
  await squareIs(page, [0, 255, 0]);

  await retype(page, square("[0, 0, 1]").replace("bursts = [{", 'name = "a"\nbursts = [{ "🔥" = 1, tmie = 0,'));
  await reads(page.locator("#problems"), /square\.toml:5 .*tmie/);
  assert.deepEqual(await page.locator(".cm-lintRange-error").allInnerTexts(), ['"🔥"', "tmie"]);
  const before = await page.locator("#time").inputValue();
  await eventually(async () => assert.notEqual(await page.locator("#time").inputValue(), before));
  await squareIs(page, [0, 255, 0]);

  await retype(page, square("[0, 0, 1]"));
  await squareIs(page, [0, 0, 255]);
  assert.equal(await page.locator(".cm-lintRange-error, #problems button").count(), 0);

  await page.getByLabel("Pause").click();
  await page.getByLabel("Restart").click();
  await eventually(async () => assert.equal(await page.locator("#time").inputValue(), "0.00"));
});

pageTest("params have inputs, which keep their values through other edits", desktop, async (page) => {
  const params = (extra) =>
    `params = { glow = { default = 1, min = 0, max = 1 }, tint = "#f00", extra = [0, 0, ${extra}] }`;
  const color = '"params.tint * params.glow + params.extra"';
  await page.goto(linkTo(square(color, params(0))));
  await squareIs(page, [255, 0, 0]);
  await page.getByRole("slider", { name: "glow" }).fill("0.4");
  await squareIs(page, [102, 0, 0]);
  await page.getByLabel("tint").fill("#00ff00");
  await page.getByLabel("extra x").fill("0.2");
  await squareIs(page, [51, 102, 0]);
  await retype(page, square(color, params(1)));
  await squareIs(page, [0, 102, 255]);
});

pageTest("a module has a tab, and goes into downloads and links", desktop, async (page) => {
  const text = square("[1, 1, 0]", 'modules = ["place.wgsl"]').replace(
    "position = [60, 90]",
    'spawn = [{ type = "place" }]',
  );
  const place = (x) => `fn place(p: Particle) -> Particle {\nvar q = p; q.position = vec3f(${x}, 90, 0); return q; }`;
  await page.goto(linkTo(text, { "place.wgsl": place("sixty") }));
  await page.getByRole("button", { name: /place\.wgsl:2 .*sixty/ }).click();
  await reads(page.locator(".cm-lintRange-error"), /^sixty$/);
  await retype(page, place(60));

  const files = {};
  page.on("download", async (file) => (files[file.suggestedFilename()] = fs.readFileSync(await file.path(), "utf8")));
  await page.getByRole("button", { name: "Download" }).click();
  await eventually(() => assert.deepEqual(files, { "square.toml": text, "place.wgsl": place(60) }));

  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Copy" }).waitFor();
  const link = await page.locator("#link").inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await squareIs(page, [255, 255, 0]);
});

pageTest("the shipped SVG and GLB files, and text, pass the site's security policy", desktop, async (page) => {
  const sources = ['"image", file = "sprites/logo.svg"', '"mesh", file = "meshes/runner.glb"', '"text", text = "a"'];
  const spawn = sources.map((source) => `{ type = ${source} }`).join();
  await page.goto(linkTo(`[[emitter]]\nbursts = [{ count = 7 }]\nlifetime = inf\nspawn = [${spawn}]\ndraw = []`));
  await reads(page.locator("#stats"), /^7 alive/);
});

pageTest("completion offers what fits the place", desktop, async (page) => {
  await removeWebGpu(page);
  await page.goto(
    linkTo("", {
      "swirl.wgsl": '//! keys.turns = { help = "A second." }\nfn swirl(p: Particle, turns: f32) -> Force {}',
    }),
  );
  const labels = () => page.locator(".cm-completionLabel").allInnerTexts();
  async function offers(marked, expected) {
    await retype(page, marked.replace("|", ""));
    for (let left = marked.split("|")[1].length; left > 0; left--) await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Control+Space");
    await eventually(async () => assert.deepEqual(await labels(), expected));
  }
  await offers('[view]\ntonemap = "|"', ["clamp", "filmic", "raw"]);
  await offers('[view]\ncamera = { |, type = "orthographic", eye = 1 }', ["height", "orbit", "shutter", "target"]);
  await offers("[[emitter]]\n[emitter.dr|]", ["draw"]);
  await offers('[[emitter]]\n[emitter.draw]\ntype = "point"\ncolor = { curve = [[0, 1]], |}', ["by", "ease", "times"]);
  await offers('[[emitter]]\nupdate = [\n  { type = "kill" }, # {\n  { |}]', ["type"]);
  await offers('modules = ["swirl.wgsl"]\n[[emitter]]\nupdate = [{ type = "swirl", |}]', ["turns", "when"]);
  await offers('[[emitter]]\nupdate = [{ type = "morph", to = [{ type = "text", text = "a", |}] }]', [
    "font",
    "height",
    "when",
    "y_down",
  ]);
  await offers("[params]\nheat = { min = 0, |}", ["default", "max"]);
  await offers("[emitter.attributes]\nspin = { min = 0, |}", ["max", "per_channel", "times"]);
  await offers("[[emitter]]\nupdate = [{ type = turb| }]", ["turbulence"]);
  await reads(page.locator(".cm-completionDetail"), /curl noise/);
  await page.getByRole("option").click();
  await reads(code(page), /\{ type = "turbulence" \}/);
});

pageTest("typed work outlasts a reload, the gallery and a pasted link", desktop, async (page) => {
  await removeWebGpu(page);
  await page.goto(site);
  await reads(page.locator("#cover"), /does not have WebGPU/);
  await retype(page, "# mine");
  await page.getByRole("button", { name: "Gallery" }).click();
  const shipped = fs.globSync("*.toml", { cwd: path.join(root, "effects") });
  assert.equal(await page.locator("#cards button").count(), shipped.length);
  await page.getByRole("button", { name: /^trails Points that fall/ }).click();
  await reads(code(page), /^# Points that fall/);
  await page.goBack();
  await reads(code(page), /^# mine$/);
  await page.goto(linkTo("# theirs"));
  await reads(code(page), /^# theirs$/);
  await page.goBack();
  await page.reload();
  await reads(code(page), /^# mine$/);
});

pageTest("what a link holds stays text, and requests nothing", desktop, async (page) => {
  const markup = "<img src=x onerror=document.title=1>";
  const requests = [];
  page.on("request", (request) => requests.push(request.url().replace(site, "")));
  const text = `${square("1", `modules = ["${markup}.wgsl"]`)}\ntexture = "${server.url}effects/sprites/glow.png"`;
  await page.goto(linkTo(text, {}, markup));
  await page.getByRole("tab", { name: markup }).waitFor();
  await page.getByRole("tab", { name: "effect.toml" }).waitFor();
  await reads(page.locator("#problems"), /<img src=x/);
  await retype(page, text.replace(/.*/, ""));
  await reads(page.locator("#problems"), /glow\.png.*no such file/);
  assert.equal(await page.locator("img:not(#cards img)").count(), 0);
  assert.deepEqual(
    requests.filter((name) => !/^(|main\.js|style\.css|icon\.svg|mote-[\w-]+\.js)$/.test(name)),
    [],
  );
});

pageTest("a damaged link says so", desktop, async (page) => {
  await removeWebGpu(page);
  for (const [link, reason] of [
    [linkTo(square("1")).slice(0, -9), /damaged/],
    [linkTo(" ".repeat(50e6)), /too large/],
    [pack('{ "name": "a", "text": 7, "modules": {} }'), /damaged/],
    [`${site}#effect=nothing`, /no effect in the gallery/],
    [`${site}#code=<p>`, /damaged/],
  ]) {
    await page.goto(link);
    await reads(page.getByRole("alert"), reason);
  }
});

const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

pageTest("everything fits a phone", phone, async (page) => {
  const params = `params = { a_rather_long_name_for_a_param = [1, 1, 1, 1] } # ${"wide".repeat(40)}`;
  await page.goto(linkTo(square("[1, 0, 1]", params)));
  await squareIs(page, [255, 0, 255]);
  await page.getByRole("button", { name: "Gallery" }).tap();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const part of await page.locator("header button, canvas, #params input, .cm-content, #gallery").all()) {
    const { x, width } = await part.boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && width >= 40, `${await part.evaluate(({ outerHTML }) => outerHTML)}`);
  }
});
