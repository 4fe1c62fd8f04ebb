// The playground's editor and preview, and its site.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, folder, pageTest, root, server } from "./browser.js";
import {
  button,
  code,
  desktop,
  downloadedFiles,
  linkTo,
  moteWeb,
  pack,
  reads,
  removeWebGpu,
  retype,
  sharedLink,
  site,
  square,
  squareIs,
} from "./site.js";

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

  await page.locator("#time").fill("900000");
  await page.keyboard.press("Enter");
  const progress = page.getByRole("progressbar", { name: "Going to 900000 s" });
  await eventually(async () => assert.ok((await progress.evaluate(({ value }) => value)) > 0));
  await button(page, "Cancel").click();
  await progress.waitFor({ state: "hidden" });

  // It is still paused, and the next effect plays.
  await button(page, "Play").waitFor();
  await page.goto(linkTo(square("[1, 1, 1]")));
  await button(page, "Pause").waitFor();
  await eventually(async () => assert.notEqual(await page.locator("#time").inputValue(), "0.00"));
});

pageTest("params have inputs, whose values last through other edits and go into links", desktop, async (page) => {
  const params = (extra) =>
    `params = { glow = { default = 1, min = 0, max = 1 }, tint = "#f00", extra = [0, 0, ${extra}] }`;
  const color = '"params.tint * params.glow + params.extra"';
  await page.goto(linkTo(square(color, params(0))));
  await squareIs(page, [255, 0, 0]);
  await page.getByRole("slider", { name: "glow" }).fill("0.4");
  await squareIs(page, [102, 0, 0]);
  await page.getByLabel("tint", { exact: true }).fill("#00ff00");
  await page.getByLabel("extra x").fill("0.2");
  await squareIs(page, [51, 102, 0]);
  await retype(page, square(color, params(1).replace("max = 1", "max = 2")));
  await squareIs(page, [0, 102, 255]);

  const saved = page.url();
  await page.goto(await sharedLink(page));
  await page.locator("#sharing").waitFor({ state: "hidden" });
  await page.getByRole("slider", { name: "glow" }).waitFor();
  await squareIs(page, [0, 102, 255]);
  await button(page, "Reset glow").click();
  await squareIs(page, [0, 255, 255]);
  await button(page, "Reset tint").click();
  await squareIs(page, [255, 0, 255]);

  // That was another project, so this one is read from storage as it was.
  await page.goto(saved);
  await squareIs(page, [0, 102, 255]);
  assert.equal(await page.getByRole("slider", { name: "glow" }).inputValue(), "0.4");
  assert.equal(await page.getByLabel("tint", { exact: true }).inputValue(), "#00ff00");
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

  const expected = { "square.toml": Buffer.from(text), "place.wgsl": Buffer.from(place(60)) };
  assert.deepEqual(await downloadedFiles(page), expected);

  const link = await sharedLink(page);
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
    await eventually(async () => assert.deepEqual((await labels()).sort(), expected));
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
  await page.getByRole("listbox").getByRole("option").click();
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
  // CodeMirror puts an empty image beside each swatch.
  assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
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

pageTest("help leads to the manual, all of whose links and images are on the site", desktop, async (page) => {
  await removeWebGpu(page);
  await page.goto(site);
  await button(page, "Help").press("Enter");
  const [manual] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "Tutorial" }).click(),
  ]);
  await eventually(async () =>
    assert.ok(
      await manual
        .locator("main img")
        .first()
        .evaluate((img) => img.naturalWidth),
    ),
  );
  await manual.getByRole("navigation").getByRole("link", { name: "The playground" }).click();
  await reads(manual.locator("h1"), /^The playground$/);

  const built = path.join(folder, "some/site");
  const pages = fs.globSync("**/*.html", { cwd: built });
  assert.ok(pages.length > fs.globSync("docs/*.md", { cwd: root }).length);
  for (const name of pages) {
    const html = fs.readFileSync(path.join(built, name), "utf8");
    for (const [, attribute, address] of html.matchAll(/<\w[^<>]* (href|src)="([^"]*)"/g)) {
      if (attribute === "href" && address.startsWith("https://")) continue;
      const { pathname, hash } = new URL(address, site + name);
      const target = fs.readFileSync(path.join(folder, pathname), "utf8");
      const effect = /^#effect=(.*)/.exec(hash)?.[1];
      if (effect) assert.ok(fs.existsSync(`${root}/effects/${effect}.toml`));
      else if (hash) assert.ok(target.includes(`id="${hash.slice(1)}"`), `${name} links to ${address}`);
    }
  }
});

const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

pageTest("everything fits a phone", phone, async (page) => {
  const params = `params = { a_rather_long_name_for_a_param = [1, 1, 1, 1] } # ${"wide".repeat(40)}`;
  await page.goto(linkTo(square("[1, 0, 1]", params)));
  await squareIs(page, [255, 0, 255]);
  await page.getByRole("button", { name: "Gallery" }).tap();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const part of await page
    .locator("header button:not(#unsaved *), #name, canvas, #params input, .cm-content, #gallery")
    .all()) {
    const { x, width } = await part.boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && width >= 40, `${await part.evaluate(({ outerHTML }) => outerHTML)}`);
  }
});
