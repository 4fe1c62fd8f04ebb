// Every effect, as it ships, gives the native program's reference image, and every shader passes Chromium's compiler.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { eventually, folder, native, open, pageTest, root, screenshot } from "./browser.js";

// The snapshot tests hold the native program to these.
const references = `${root}/tests/snapshots/images`;
const times = JSON.parse(fs.readFileSync(`${references}/times.json`, "utf8"));

// WGSL leaves the last bits of sin and cos to the GPU, which can put a point on the next pixel.
const byPixel = { blockSize: 2, minPsnr: 40 };
// A flock is chaotic: after its warm-up those bits have moved every bird, and only its density is the same. Large
// blocks average errors away, so the limit is higher; another seed would reach 40 dB.
const byDensity = { blockSize: 10, minPsnr: 44 };
// The browser rasterises text and SVG itself, so births on them too have only the same density.
const sameOnlyInDensity = ["flock", "title"];

/** With a box filter. */
function downsample({ width, height, data }, blockSize) {
  const columns = width / blockSize;
  const means = new Array((4 * columns * height) / blockSize).fill(0);
  data.forEach((level, i) => {
    const [x, y] = [Math.floor(i / 4) % width, Math.floor(i / 4 / width)];
    means[4 * (Math.floor(y / blockSize) * columns + Math.floor(x / blockSize)) + (i % 4)] += level / blockSize ** 2;
  });
  return means;
}

/** Peak signal-to-noise ratio, in decibels. */
function psnr(actual, expected) {
  const meanSquare = actual.reduce((sum, level, i) => sum + (level - expected[i]) ** 2, 0) / actual.length;
  return 10 * Math.log10(255 ** 2 / meanSquare);
}

/** Runs in the page. A paused player submits frames until its warm-up and its seek are over. */
async function untilIdle() {
  const { device } = await document.querySelector("mote-effect").ready;
  for (let submits; submits !== gpu.submits;) {
    submits = gpu.submits;
    await device.queue.onSubmittedWorkDone();
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }
}

for (const file of fs.globSync("effects/*.toml", { cwd: folder })) {
  const name = path.basename(file, ".toml");
  const { blockSize, minPsnr } = sameOnlyInDensity.includes(name) ? byDensity : byPixel;
  const reference = PNG.sync.read(fs.readFileSync(`${references}/${name}.0.png`));
  const viewport = { width: reference.width, height: reference.height };
  // A step of a warm-up takes SwiftShader up to a second of CPU time.
  pageTest(file, { viewport, timeout: 600_000 }, async (page) => {
    const expected = downsample(reference, blockSize);
    assert.ok(new Set(expected).size > 20, "the reference shows something");
    const [time] = times[name];
    await open(page, `<mote-effect src="${file}" ${time ? `time="${time}"` : ""} paused full-quality></mote-effect>`);
    await page.evaluate(untilIdle);
    await eventually(async () => {
      const decibels = psnr(downsample(await screenshot(page), blockSize), expected);
      assert.ok(decibels > minPsnr, `they agree to ${decibels} dB`);
    });
  });
}

pageTest("Tint takes every shader", { expected: /WGSL/, timeout: 600_000 }, async (page) => {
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
