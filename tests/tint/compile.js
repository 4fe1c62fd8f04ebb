// Usage: node compile.js CHROMIUM < SHADERS.json
// Compiles each shader in Chromium, whose Tint rejects some WGSL that wgpu-native's naga accepts.
import console from "node:console";
import process from "node:process";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";

// These prove on every run that the check can fail. naga accepts the first.
const mustFail = [
  {
    wgsl: `@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) lane: u32) {
      if lane == 0u { workgroupBarrier(); }
    }`,
    reason: /uniform control flow/,
  },
  {
    wgsl: `var<workgroup> words: array<u32, 4100>;
      @compute @workgroup_size(1) fn main() { words[0] = 1u; }`,
    reason: /workgroup storage/,
  },
];

// Runs in the page. Gives what is wrong with the shader on a device with the default limits, or null.
async function problemWith(code) {
  globalThis.device ??= await (await globalThis.navigator.gpu.requestAdapter()).requestDevice();
  const { device } = globalThis;
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const error = await device.popErrorScope();
  if (error) return error.message;
  if (!code.includes("@compute")) return null;
  return device.createComputePipelineAsync({ layout: "auto", compute: { module } }).then(
    () => null,
    (failure) => failure.message,
  );
}

const shaders = Object.entries(await json(process.stdin));
const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
});
try {
  const page = await browser.newPage();
  // WebGPU needs a secure context, which any local file is and a blank page is not.
  await page.goto(import.meta.url);

  for (const { wgsl, reason } of mustFail) {
    const problem = await page.evaluate(problemWith, wgsl);
    if (!reason.test(problem)) throw new Error(`expected ${reason} of a broken shader, but got: ${problem}`);
  }

  let failed = 0;
  for (const [name, wgsl] of shaders) {
    const problem = await page.evaluate(problemWith, wgsl);
    if (problem === null) continue;
    console.error(`${name}: ${problem}`);
    failed += 1;
  }
  console.log(`Tint: ${shaders.length - failed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
} finally {
  await browser.close();
}
