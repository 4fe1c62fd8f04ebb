// Every shipped effect gives the picture that the native program gives, and every shader passes Chromium's compiler.
import assert from "node:assert/strict";
import fs from "node:fs";
import { PNG } from "pngjs";
import { eventually, folder, native, open, pageTest, root, screenshot, write } from "./browser.js";

const [width, height] = [160, 90];

// WGSL leaves the last bits of sin and cos to the GPU, which can put a point on the next pixel.
function halved(rgba) {
  return Array.from({ length: rgba.length / 4 }, (_, i) => {
    const first = 8 * (Math.floor(i / (2 * width)) * width + (Math.floor(i / 4) % (width / 2))) + (i % 4);
    return (rgba[first] + rgba[first + 4] + rgba[first + 4 * width] + rgba[first + 4 * width + 4]) / 4;
  });
}

for (const file of fs.globSync("effects/*.toml", { cwd: folder })) {
  pageTest(file, { viewport: { width, height } }, async (page) => {
    // A crowd's motion is chaotic, so that the last bits would decide the picture after a warm-up.
    let text = fs.readFileSync(`${folder}/${file}`, "utf8");
    if (/"(flock|cloth|fluid)"/.test(text)) text = text.replace(/^warm_up.*/m, "");
    // A step takes SwiftShader up to half a second, so a warm-up gets to the same moment in fewer.
    if (/^warm_up/m.test(text)) text = `steps_per_second = 10\n${text.replace(/^steps_per_second.*/m, "")}`;
    // Rasterisers round corners differently, which decides whether a bird far smaller than a pixel shows at all.
    write(file, text.replace(/(bird.obj"\nsize =) .*/, "$1 4"));
    // One that warms up has moved already, and each further frame takes SwiftShader seconds.
    const time = /^warm_up/m.test(text) ? 0 : 0.1;
    native("mote", "render", file, "--size", `${width}x${height}`, "--time", `${time}`, "-o", "native.png");
    const expected = halved(PNG.sync.read(fs.readFileSync(`${folder}/native.png`)).data);
    assert.ok(new Set(expected).size > 20, "the picture shows something");
    await open(page, `<mote-effect src="${file}" ${time ? `time="${time}"` : ""} paused full-quality></mote-effect>`);
    await page.evaluate(() => document.querySelector("mote-effect").ready.then(() => {}));
    await eventually(async () => {
      const data = halved((await screenshot(page)).data);
      const meanSquare = data.reduce((sum, level, i) => sum + (level - expected[i]) ** 2, 0) / data.length;
      const decibels = 10 * Math.log10(255 ** 2 / meanSquare);
      assert.ok(decibels > 40, `they agree to ${decibels} dB`);
    });
  });
}

pageTest("Tint takes every shader", { expected: /WGSL/ }, async (page) => {
  const others = [`${root}/tests/reader/samples/everything.toml`, ...fs.globSync(`${root}/apps/viewer/*.wgsl`)];
  const shaders = JSON.parse(native("mote_list_shaders", ...others));
  await open(page);
  const problemWith = (code) =>
    page.evaluate(async (code) => {
      globalThis.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
      device.pushErrorScope("validation");
      const module = device.createShaderModule({ code });
      const error = await device.popErrorScope();
      if (error || !code.includes("@compute")) return error?.message;
      return device.createComputePipelineAsync({ layout: "auto", compute: { module } }).then(
        () => undefined,
        (failure) => failure.message,
      );
    }, code);

  // These prove that the check can fail. The native compiler takes the first.
  const main = "@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) lane: u32)";
  assert.match(await problemWith(`${main} { if lane == 0u { workgroupBarrier(); } }`), /uniform control flow/);
  assert.match(
    await problemWith(`var<workgroup> words: array<u32, 4100>; ${main} { words[0] = 1u; }`),
    /workgroup storage/,
  );
  // The shipped effects' own have been run above.
  const shipped = fs.globSync("*.toml", { cwd: `${folder}/effects` });
  const seen = new Set(
    Object.keys(shaders)
      .filter((name) => shipped.includes(name.split(":")[0]))
      .map((name) => shaders[name]),
  );
  for (const [name, code] of Object.entries(shaders)) {
    if (!seen.has(code)) assert.equal(await problemWith(code), undefined, name);
    seen.add(code);
  }
});
