// Real Chromium, on pages that are served from a folder of the test's own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { serve } from "../scripts/server.ts";

export const root = path.resolve(import.meta.dirname, "../..");
export const programs = path.join(root, ".build/env-build/bin");

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((each) => path.join(each, name)));
  const find = () =>
    [process.env.CHROMIUM ?? "", ...onPath, chromium.executablePath()].find((each) => fs.existsSync(each));
  if (!find())
    spawnSync("npx", ["playwright-core", "install", "--no-shell", "chromium"], { stdio: "inherit", timeout: 300_000 });
  assert.ok(find(), "There is no Chromium, and it could not be downloaded. Install it: sudo apt install chromium");
  return find();
}

export const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
});

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mote-web-"));
fs.cpSync(path.join(root, "effects"), path.join(folder, "effects"), { recursive: true });
for (const script of fs.globSync("*.js", { cwd: `${root}/web/dist` }))
  fs.copyFileSync(`${root}/web/dist/${script}`, path.join(folder, script));
export const server = await serve(folder, 0);

after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
});

export function write(name, contents) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), contents);
}

// Runs in the page before its own scripts. It watches the real WebGPU, and stands in for nothing.
function watchWebGpu() {
  const gpu = (globalThis.gpu = { devices: [], live: new Set(), submits: 0, pipelines: 0, blockingPipelines: 0 });
  const watch = (type, name, note) => {
    const real = type.prototype[name];
    type.prototype[name] = function (...given) {
      const result = real.apply(this, given);
      note(result, this);
      return result;
    };
  };
  if (!globalThis.GPUDevice) return;
  watch(GPUAdapter, "requestDevice", async (promised) => {
    const device = await promised;
    gpu.devices.push(device);
    device.addEventListener("uncapturederror", ({ error }) => console.error(error.message));
  });
  for (const name of ["createBuffer", "createTexture", "createQuerySet"])
    watch(GPUDevice, name, (made) => gpu.live.add(made));
  for (const type of [GPUBuffer, GPUTexture, GPUQuerySet]) watch(type, "destroy", (_, self) => gpu.live.delete(self));
  for (const name of ["createComputePipeline", "createRenderPipeline"])
    watch(GPUDevice, name, () => gpu.blockingPipelines++);
  for (const name of ["createComputePipelineAsync", "createRenderPipelineAsync"])
    watch(GPUDevice, name, () => gpu.pipelines++);
  watch(GPUQueue, "submit", () => gpu.submits++);
}

/**
 * A test with a page. Any error or warning in its console fails it, WebGPU's among them, unless `expected` matches; so
 * does a request to another origin. The other options are Playwright's, for the browser's context.
 */
export function pageTest(name, { expected = /^$/, timeout = 240_000, ...options }, body) {
  test(name, { timeout }, async () => {
    const context = await browser.newContext({ viewport: { width: 400, height: 300 }, ...options });
    const faults = [];
    const page = await context.newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      const isFault = ["error", "warning"].includes(message.type()) && !message.location().url.endsWith("favicon.ico");
      if (isFault && !expected.test(message.text())) faults.push(message.text());
    });
    await context.route(
      (url) => url.hostname !== "127.0.0.1",
      (route) => {
        faults.push(`a request to ${route.request().url()}`);
        return route.abort();
      },
    );
    await page.addInitScript(watchWebGpu);
    try {
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Shows `html`, with the package loaded as `mote`. */
export async function open(page, html = "") {
  const script = '<script type="module">import * as mote from "./mote.js"; globalThis.mote = mote;</script>';
  write("index.html", `<!doctype html><meta charset="utf-8"><body style="margin: 0">${script}${html}`);
  await page.goto(server.url);
}

/** Gives a function that returns the names of the chunks that were fetched since it was last called. */
export function watchChunks(page) {
  const names = [];
  page.on("request", (request) => names.push(...(/mote-([a-z-]+)-\w+\.js$/.exec(request.url())?.slice(1) ?? [])));
  return () => names.splice(0).sort();
}

/** What the user sees, in the screen's own pixels. */
export async function screenshot(pageOrLocator) {
  const { width, height, data } = PNG.sync.read(await pageOrLocator.screenshot());
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  /** The places of the pixels for which `matches` holds. */
  const find = (matches) =>
    Array.from({ length: width * height }, (_, i) => ({ x: i % width, y: Math.floor(i / width) })).filter(({ x, y }) =>
      matches(at(x, y)),
    );
  return { width, height, data, at, find };
}

/** Tries until it passes, for far longer than it should take. */
export async function eventually(check) {
  for (const deadline = Date.now() + 60_000; ; await new Promise((resume) => setTimeout(resume, 100))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function assertColor(seen, expected) {
  assert.ok(
    seen.every((level, i) => Math.abs(level - expected[i]) <= 2),
    `the pixel is ${seen}, not ${expected}`,
  );
}

export const shows = (page, x, y, color) =>
  eventually(async () => assertColor((await screenshot(page)).at(x, y), color));

export const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/** Runs the native program in the test's folder. */
export function native(program, ...words) {
  const { status, stdout, stderr } = spawnSync(path.join(programs, program), words, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.equal(status, 0, stderr);
  return stdout;
}
