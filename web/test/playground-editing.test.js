// The playground's tools for the text and the view, worked with a real mouse and real touches.
import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { assertColor, eventually, pageTest, screenshot } from "./browser.js";
import { button, code, downloadBy, downloadedFiles, linkTo, reads, removeWebGpu, retype } from "./site.js";

const laptop = { viewport: { width: 900, height: 620 } };

async function pointOn(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + across * width, y + down * height];
}

async function drag(page, [x, y], [right, down], options) {
  await page.mouse.move(x, y);
  await page.mouse.down(options);
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up(options);
}

pageTest("colours, curves and numbers are edited with the mouse, a gesture to an undo", laptop, async (page) => {
  await removeWebGpu(page);
  const text = `# 🔥 comes before every offset
[emitter]
rate = 1_200
[emitter.draw]
color = "#ff0000"
size = { curve = [[0, 1], [1, 0]] }
opacity = "0.50 * p.age"`;
  await page.goto(linkTo(text));
  const undoes = async () => {
    await code(page).press("ControlOrMeta+z");
    assert.equal(await code(page).innerText(), text);
  };

  await button(page, "Pick a colour").click();
  await drag(page, await pointOn(page.locator(".saturation-value")), [-400, -400]);
  await reads(code(page), /color = "#ffffff"/);
  await page.keyboard.press("Escape");
  await undoes();
  await button(page, "Pick a colour").click();
  await page.getByRole("slider", { name: "Alpha" }).fill("0.5");
  await reads(code(page), /color = "#ff000080"/);
  await page.getByRole("slider", { name: "Intensity" }).fill("3");
  await reads(code(page), /color = \[8, 0, 0, 0\.5\]/);
  await page.keyboard.press("Escape");
  await code(page).press("ControlOrMeta+z");
  await undoes();

  await button(page, "Edit the curve").click();
  await drag(page, await pointOn(page.locator(".plot"), 0.5, 0.5), [0, 300]);
  await reads(code(page), /curve = \[\[0, 1\], \[0\.5, 0\], \[1, 0\]\]/);
  await button(page, "Remove").click();
  assert.equal(await code(page).innerText(), text);
  await page.keyboard.press("Escape");

  await page.getByText("1_200").click();
  await drag(page, await pointOn(page.locator(".cm-number-handle")), [30, 0]);
  await reads(code(page), /rate = 1_300\n/);
  await undoes();
  await page.keyboard.down("Alt");
  await drag(page, await pointOn(page.getByText("1_200")), [-450, 0]);
  await reads(code(page), /rate = 0\n/);
  await drag(page, await pointOn(page.getByText("0.50 * p.age"), 0.2), [-15, 0]);
  await page.keyboard.up("Alt");
  await reads(code(page), /opacity = "0\.45 \* p\.age"/);
});

pageTest("completion follows typing, in keys, expressions and modules", laptop, async (page) => {
  await removeWebGpu(page);
  await page.goto(linkTo("", { "m.wgsl": "fn m(p: Particle) -> Particle {\n" }));
  const accept = async (typed, first) => {
    await page.keyboard.type(typed);
    await reads(page.locator(".cm-completionLabel").first(), new RegExp(`^${first}$`));
    await page.getByRole("listbox").getByRole("option").first().click();
  };
  await retype(page, 'modules = ["m.wgsl"]\n[emitter]\nattributes.fuel = 1\n[emitter.draw]\n');
  await accept("colour", "color");
  await accept('"p.f', "fuel");
  await reads(code(page), /\ncolor = "p\.fuel"$/);
  await page.keyboard.press("End");
  await accept('\nblend = "al', "alpha");
  await page.keyboard.type(" # after it");
  await reads(code(page), /\nblend = "alpha" # after it$/);
  await button(page, "Files").click();
  await button(page, "Remove m.wgsl").click();
  await reads(page.locator("#notice"), /The effect uses m\.wgsl/);
  await button(page, "New module").click();
  await reads(code(page), /^modules = \["m\.wgsl", "swirl\.wgsl"\]/);
  await button(page, "Undo the last edit").click();
  await reads(code(page), /^modules = \["m\.wgsl"\]/);
  await button(page, "Files").click();
  await page.getByRole("tab", { name: "m.wgsl" }).click();
  await code(page).press("ControlOrMeta+End");
  await accept("normalise", "normalize");
  await accept("p.vel", "velocity");
  await reads(code(page), /normalize\(p\.velocity/);
});

/** A red square at the origin, and a green one to its right, a unit in front. */
const twoSquares = (count) => `params.x = { default = 1, min = 0, max = 2 }
view = { camera = { type = "orthographic", height = 4 }, tonemap = "raw" }
[[emitter]]
bursts = [{ count = ${count} }]
lifetime = inf
draw = { shape = "square", size = 0.5, color = [0.25, 0, 0] }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = ["params.x", 0, 1]
draw = { shape = "square", size = 0.5, color = [0, 1, 0] }`;

pageTest("every edit shows, and the view is moved, exported and kept", { ...laptop, hasTouch: true }, async (page) => {
  await page.goto(linkTo(twoSquares(1)));
  const canvas = page.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  const unit = height / 4;
  const shows = (x, y, color) =>
    eventually(async () =>
      assertColor(
        (await screenshot(canvas)).at(Math.round(width / 2 + x * unit), Math.round(height / 2 - y * unit)),
        color,
      ),
    );
  const green = [0, 255, 0];
  await page.getByLabel("Adaptive quality").uncheck();
  await shows(0, 0, [64, 0, 0]);
  await retype(page, twoSquares(4));
  await shows(0, 0, [255, 0, 0]);
  await page.getByRole("spinbutton", { name: "x" }).fill("0.6");
  await page.keyboard.press("Enter");
  await shows(0.4, 0, green);
  assert.match(
    String((await downloadedFiles(page))["square.toml"]),
    /^params\.x = \{ default = 0\.6, min = 0, max = 2 \}\n/,
  );

  const middle = await pointOn(canvas);
  await drag(page, middle, [0, -unit], { button: "right" });
  await shows(0.6, 1, green);
  await button(page, "Reset the view").click();
  await shows(0.6, 0, green);
  // Two fingers move apart to twice their distance.
  const session = await page.context().newCDPSession(page);
  const fingers = (gap) => [-gap, gap].map((dx, id) => ({ id, x: middle[0] + dx, y: middle[1] }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shows(1.2, 0.4, green);
  await button(page, "Reset the view").click();
  // A quarter turn, at 0.006 radians a pixel.
  await drag(page, [middle[0] + 131, middle[1]], [-262, 0]);
  await shows(-1, 0, green);

  await button(page, "Export").click();
  await page.getByLabel("Width").fill("64");
  await page.getByLabel("Height").fill("64");
  const { data } = PNG.sync.read((await downloadBy(page, "Save")).bytes);
  assertColor([...data.subarray(4 * (32 * 64 + 16), 4 * (32 * 64 + 16) + 3)], green);

  await button(page, "Keep this view").click();
  await reads(
    code(page),
    /camera = \{ type = "orthographic", height = 4, eye = \[5, 0, -0\.00\d+\], target = \[0, 0, 0\] \}/,
  );
  await button(page, "Keep this view").waitFor({ state: "hidden" });
  await shows(-1, 0, green);
});
