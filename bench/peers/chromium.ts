// Serves a benchmark's page, and opens it in the Chromium at $CHROMIUM.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "esbuild";
import { chromium, type Page, type ViewportSize } from "playwright-core";
import { serve } from "../../web/scripts/server.ts";

const swiftShader = ["--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];

/** `script` is beside this file. With no `flags`, WebGPU is SwiftShader's. */
export async function withPages(
  script: string,
  flags: string[],
  work: (open: (viewport: ViewportSize) => Promise<Page>) => Promise<void>,
): Promise<void> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mote-bench-"));
  const entryPoints = [path.join(import.meta.dirname, script)];
  // The package's own import of three.js would find another copy.
  const alias = { "three/webgpu": path.join(import.meta.dirname, "node_modules/three/build/three.webgpu.js") };
  await build({ entryPoints, outfile: `${folder}/page.js`, bundle: true, minify: true, format: "esm", alias });
  fs.writeFileSync(`${folder}/index.html`, '<!doctype html><body><script type="module" src="page.js"></script>');
  fs.cpSync(path.join(import.meta.dirname, "../../effects"), `${folder}/effects`, { recursive: true });
  const server = await serve(folder, 0);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--enable-unsafe-webgpu", ...(flags.length > 0 ? flags : swiftShader)],
  });
  try {
    await work(async (viewport) => {
      const page = await browser.newPage({ viewport });
      await page.goto(server.url);
      // The GPU process may still be starting.
      await page.evaluate(() => navigator.gpu.requestAdapter().then(Boolean));
      return page;
    });
  } finally {
    await browser.close();
    server.close();
    fs.rmSync(folder, { recursive: true });
  }
}
