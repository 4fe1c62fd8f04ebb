// The tarball, as users install it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { eventually, pageTest, root, screenshot, server, shows, write } from "./browser.js";
import { isOrange, red, square } from "./effects.js";
import { project, run, snippets } from "./project.js";

const installed = `${project}/node_modules/mote-particles`;

const html = (script) => `<!doctype html><body style="margin: 0"><script type="module" src="${script}"></script>
  <mote-effect src="square.toml" full-quality style="width: 200px; height: 100px"></mote-effect>`;

test("the first load is one file of at most 400 KB gzipped, and each chunk is at most 100 KB", () => {
  const sizeOf = (file) => gzipSync(fs.readFileSync(`${installed}/${file}`)).length;
  assert.ok(sizeOf("dist/mote.js") <= 400_000, `it is ${sizeOf("dist/mote.js")} bytes`);
  const entryPoints = ["three", "react", "vite", "presets"].map((name) => `dist/${name}/index.js`);
  for (const file of fs.globSync("**/*.{js,wasm}", { cwd: installed, exclude: ["dist/mote.js"] })) {
    if (!entryPoints.includes(file)) assert.match(file, /^dist\/mote-[a-z-]+-\w+\.js$/);
    assert.ok(sizeOf(file) <= 100_000, `${file} is ${sizeOf(file)} bytes`);
  }
});

test("a server can import it, and its types are whole", () => {
  assert.equal(
    run("node", ["--eval", 'import("mote-particles").then(({ Player }) => console.log(typeof Player))']),
    "function",
  );
  write(
    "project/typed.ts",
    `import { Player, type Counts } from "mote-particles";
    const player: Player = await document.createElement("mote-effect").ready;
    export const counts: Counts[] = await player.counts();
    // @ts-expect-error
    player.set("heat", true);`,
  );
  run(`${root}/web/node_modules/.bin/tsc`, [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "typed.ts",
  ]);
});

pageTest("it works, with its chunks, from a plain script, and in Vite's server and build", {}, async (page) => {
  const withChunk = `${square}[[emitter]]\ndraw = []\nspawn = [{ type = "mesh", file = "face.obj" }]`;
  for (const place of ["project", "project/public"]) {
    write(`${place}/square.toml`, withChunk);
    write(`${place}/face.obj`, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  }
  write("project/plain.html", html("node_modules/mote-particles/dist/mote.js"));
  write("project/index.html", html("main.js"));
  write("project/main.js", 'import "mote-particles";');
  await build({ root: project, base: "./", logLevel: "error" });
  const vite = await (
    await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  try {
    for (const url of [`${server.url}project/plain.html`, `${server.url}project/dist/`, vite.resolvedUrls.local[0]]) {
      await page.goto(url);
      await shows(page, 100, 50, red);
    }
    await page.goto("about:blank");
  } finally {
    await vite.close();
  }
});

pageTest("the README's snippets run as they are written", { viewport: { width: 160, height: 90 } }, async (page) => {
  const code = (heading) => snippets("web/README.md", heading)[0];
  write("project/sparks.toml", code("mote for the browser"));
  const imports = { "mote-particles": "./node_modules/mote-particles/dist/mote.js" };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  write("project/readme.html", `<!doctype html>${map}<body style="margin: 0">${code("The element")}<canvas></canvas>`);
  write("project/player.js", `const canvas = document.querySelector("canvas");${code("On a canvas")}export { alive };`);
  write(
    "project/engine.js",
    `const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const [target, depth] = ["rgba16float", "depth32float"].map((format) => device.createTexture({ size: [8, 8], format, usage }));
    const [matrix, viewMatrix, projection] = [0, 0, 0].map(() => new DOMMatrix().toFloat32Array());
    const [encoder, seconds] = [device.createCommandEncoder(), 0.1];
    const buffer = device.createBuffer({ size: 96, usage: GPUBufferUsage.STORAGE });
    const [jointIndices, jointWeights] = [new Uint8Array(12), new Uint8Array(12).fill(1)];
    ${["In your own renderer", "In a game", "Your own points and meshes"].map(code).join("")}
    const next = device.createCommandEncoder();
    engine.update(next, seconds);
    device.queue.submit([next.finish()]);
    engine.submitted();
    export const alive = await Promise.all([shots, instance].map(async (each) => (await each.counts())[0].alive));`,
  );
  await page.goto(`${server.url}project/readme.html`);
  await eventually(async () => assert.ok((await screenshot(page)).find(isOrange).length > 10));
  await page.locator("mote-effect").evaluate((element) => element.remove());
  const alive = (file) => page.evaluate(async (file) => (await import(file)).alive, file);
  assert.ok((await alive("./player.js")) > 500);
  assert.deepEqual(await alive("./engine.js"), [25, 3]);
});
