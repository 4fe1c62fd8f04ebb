// The tarball, as users install it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { eventually, folder, pageTest, root, screenshot, server, shows, write } from "./browser.js";
import { red, square } from "./effects.js";

const project = `${folder}/project`;
const installed = `${project}/node_modules/mote-particles`;
const run = (program, words, cwd = project) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();

write("project/package.json", '{ "type": "module" }');
const tarball = run("npm", ["pack", "--loglevel=error", "--pack-destination", project], `${root}/web`)
  .split("\n")
  .at(-1);
run("npm", ["install", "--offline", "--no-audit", "--no-fund", "--loglevel=error", tarball]);

const html = (script) => `<!doctype html><body style="margin: 0"><script type="module" src="${script}"></script>
  <mote-effect src="square.toml" full-quality style="width: 200px; height: 100px"></mote-effect>`;

test("the first load is one file of at most 400 KB gzipped, and each chunk is at most 100 KB", () => {
  const sizeOf = (file) => gzipSync(fs.readFileSync(`${installed}/${file}`)).length;
  assert.ok(sizeOf("dist/mote.js") <= 400_000, `it is ${sizeOf("dist/mote.js")} bytes`);
  for (const file of fs.globSync("**/*.{js,wasm}", { cwd: installed, exclude: ["dist/mote.js"] })) {
    assert.match(file, /^dist\/mote-[a-z-]+-\w+\.js$/);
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

pageTest(
  "in the three.js example, the pillar hides the sparks behind it",
  { viewport: { width: 200, height: 150 } },
  async (page) => {
    fs.cpSync(`${root}/web/examples/three`, `${project}/three`, { recursive: true });
    fs.symlinkSync(`${root}/web/node_modules/three`, `${project}/node_modules/three`);
    await build({ root: `${project}/three`, base: "./", logLevel: "error" });
    await page.goto(`${server.url}project/three/dist/`);
    // The ring passes in front of the pillar's lower half, and behind its upper half.
    await eventually(async () => {
      const seen = await screenshot(page);
      const sparksIn = (x, top, bottom) =>
        Array.from({ length: bottom - top }, (_, y) => seen.at(x, top + y)).filter(([r, , b]) => r > b + 30).length;
      assert.ok(sparksIn(100, 85, 150) > 0 && sparksIn(72, 35, 68) > 0 && sparksIn(128, 35, 68) > 0);
      assert.equal(sparksIn(100, 0, 70), 0);
      if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
    });
  },
);
