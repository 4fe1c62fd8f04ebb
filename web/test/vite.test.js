// The Vite plugin, in a new project that has installed the tarball.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { createServer } from "vite";
import { eventually, pageTest, root, screenshot, shows, write } from "./browser.js";
import { buildSite, checkTypes, link, project, snippets } from "./project.js";

link("vite");
const { default: mote } = await import(`${project}/node_modules/mote-particles/dist/vite/index.js`);
const [config, usage] = snippets("web/docs/bundlers.md", "Vite");

function writeAll(name, files) {
  for (const [file, contents] of Object.entries(files)) write(`project/${name}/${file}`, contents);
}

/** Builds a folder's `main.js` as a server's script, and gives what that exports. */
async function buildForServer(name, files, options) {
  writeAll(name, files);
  await buildSite(name, { logLevel: "silent", plugins: [mote(options)], build: { ssr: "main.js" } });
  return import(`${project}/${name}/dist/main.js`);
}

const png = (...rgb) => PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...rgb, 255]) });
const reexport = 'export { default } from "./effect.toml";';
const view = 'view = { camera = { type = "pixels" }, tonemap = "raw", background = "#000000" }';
const still = (draw) =>
  `[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\nposition = "viewport / 2"\ndraw = ${draw}`;
const textured = (texture) => still(`{ shape = "square", size = 20, texture = "${texture}" }`);
const filtered = (texture) => `modules = ["keep.wgsl"]
${view}
${still(`{ shape = "square", size = 20, texture = "${texture}", material = { type = "keep" } }`)}`;
const keep = (channels) => `fn keep(surface: Surface) -> Surface {
  var s = surface;
  s.color *= vec4f(${channels}, 1);
  return s;
}`;
const elements = (count, more = "") =>
  `<!doctype html><body style="margin: 0"><script type="module" src="main.js"></script>
  <style>mote-effect { width: 40px; height: 40px }</style>
  ${"<mote-effect full-quality></mote-effect>".repeat(count)}${more}`;

const triangle = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
const gltf = JSON.stringify({
  asset: { version: "2.0" },
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, normalTexture: { index: 1 } }],
  textures: [{ source: 0 }, { source: 1 }],
  images: [{ uri: "../maps/base%20colour.jpg" }, { uri: "unused.png" }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: "shape.bin", byteLength: 36 }],
});

test("every effect that the package holds can be imported", async () => {
  const names = fs.globSync("*.toml", { cwd: `${root}/effects` });
  const main = names.map((name, i) => `export { default as effect${i} } from "mote-particles/effects/${name}";`);
  const effects = await buildForServer("shipped", { "main.js": main.join("\n") });
  assert.deepEqual(
    names.map((_, i) => effects[`effect${i}`].name),
    names,
  );
});

test("an import has all its files, even those that only a browser decodes, and its text as written", async () => {
  const text = [
    "\ufeff# `${1}` </script> import.meta.env.MODE new URL('./none.png', import.meta.url) \\ \u2028",
    still('{ texture = "sheet.webp", frames = [256, 1] }'),
    still('{ texture = "given" }'),
    still('{ texture = "__proto__" }'),
    '[[emitter]]\nspawn = [{ type = "mesh", file = "models/shape.gltf" }]',
    '[[emitter]]\nspawn = [{ type = "image", file = "logo.svg" }]',
    '[[emitter]]\nspawn = [{ type = "text", text = "Hi", font = "face.woff2" }]',
  ].join("\r\n");
  const opaque = ["__proto__", "face.woff2", "logo.svg", "maps/base colour.jpg", "sheet.webp"];
  const assets = Object.fromEntries(opaque.map((name) => [name, name]));
  const files = { ...assets, "models/shape.gltf": gltf, "models/shape.bin": triangle };
  const all = { ...files, "effect.toml": text, "main.js": reexport };
  const { default: effect } = await buildForServer("files", all, { textures: ["given"] });
  assert.equal(effect.text, text);
  assert.deepEqual(Object.keys(effect.files), Object.keys(files).sort());
  assert.match(effect.files["logo.svg"].href, /\/assets\/logo-[\w-]+\.svg$/);
});

test("a mistake fails the build at its place", async () => {
  const mistakes = [
    [
      { "effect.toml": "[[emitter]]\nrat = 1\nlifetme = 1" },
      /effect\.toml:2:1\b[^]*'rat'[^]*effect\.toml:3:1: .*lifetme/,
    ],
    [{ "effect.toml": "[[emitter]]\ndraw.texture = 'none.png'" }, /effect\.toml:2:16\b[^]*none\.png.*no such file/],
    [{ "effect.toml": textured("cut.png"), "cut.png": png(0, 0, 0).subarray(0, 40) }, /effect\.toml:5:\d+[^]*damaged/],
    [{ "effect.toml": "modules = ['lib/bad.wgsl']", "lib/bad.wgsl": "\n\nfn bad() {}" }, /lib\/bad\.wgsl:3:4\b/],
    [
      { "effect.toml": "[[emitter]]\nspawn = [{ type = 'mesh', file = 'shape.gltf' }]", "shape.gltf": gltf },
      /effect\.toml:2:34\b[^]*'shape\.bin'.*no such file/,
    ],
  ];
  for (const [files, message] of mistakes)
    await assert.rejects(buildForServer("mistake", { ...files, "main.js": reexport }), { message });
});

test("other imports of TOML are left alone", async () => {
  const files = {
    "effect.toml": "not an effect",
    "settings/site.toml": "export default 'for another plugin'",
    "main.js": `export { default as raw } from "./effect.toml?raw";
      export { default as url } from "./effect.toml?url&no-inline";
      export { default as site } from "./settings/site.toml";`,
  };
  const { raw, url, site } = await buildForServer("others", files, { exclude: "settings/**" });
  assert.deepEqual([raw, site], ["not an effect", "for another plugin"]);
  assert.match(url, /assets\/effect-[\w-]+\.toml$/);
});

test("an import has a type", () => {
  writeAll("typed", {
    "env.d.ts": snippets("web/docs/bundlers.md", "Types")[0],
    "vite.config.ts": config,
    "main.ts": `import type { TextSource } from "mote-particles";
      import fire from "./fire.toml";
      export const typed: TextSource<{ heat: number }> = fire;
      // @ts-expect-error
      export const text: string = fire;`,
  });
  checkTypes("typed/env.d.ts", "typed/vite.config.ts", "typed/main.ts");
});

pageTest("the documented ways work after a build, under a base", {}, async (page) => {
  writeAll("site", {
    "vite.config.js": config,
    "index.html": elements(3, snippets("web/docs/bundlers.md", "A public folder")[0]),
    // Each snippet takes the first element, which then goes to the end.
    "main.js": `for (const load of [() => import("./usage.js"), () => import("./odd.js"), () => import("./plain.js")]) {
      await load();
      document.body.append(document.querySelector("mote-effect"));
    }`,
    "usage.js": usage,
    "fire.toml": `${filtered("größe 1.png")}\n[[emitter]]\ndraw = []\nspawn = [{ type = "mesh", file = "models/shape.gltf" }]`,
    "keep.wgsl": `\ufeff${keep("1, 0, 1")}`.replaceAll("\n", "\r\n"),
    "größe 1.png": png(255, 255, 0),
    "models/shape.gltf": gltf,
    "models/shape.bin": triangle,
    "maps/base colour.jpg": png(255, 255, 255),
    "odd.js": usage.replace("fire.toml", "odd.toml"),
    "odd.toml": filtered("take #2.png"),
    "take #2.png": png(0, 255, 255),
    "plain.js": snippets("web/docs/bundlers.md", "Other bundlers")[0],
    "spark.png": png(0, 255, 0),
    "public/effects/fire.toml": filtered("white.png"),
    "public/effects/keep.wgsl": keep("1, 0, 1"),
    "public/effects/white.png": png(255, 255, 255),
  });
  await page.goto(await buildSite("site", { base: "/project/site/dist/" }));
  assert.equal(fs.globSync("assets/größe 1-*.png", { cwd: `${project}/site/dist` }).length, 1);
  await shows(page, 20, 20, [255, 0, 255]);
  await shows(page, 20, 60, [255, 0, 0]);
  await shows(page, 20, 100, [0, 0, 255]);
  await eventually(async () => {
    const [red, green] = (await screenshot(page)).at(20, 140);
    assert.ok(green > red + 50, `red is ${red}, and green ${green}`);
  });
});

pageTest(
  "edits show without a page reload, and mistakes in the overlay",
  { expected: /500|\[vite\]/ },
  async (page) => {
    const edit = (file, contents) => writeAll("hot/app", { [file]: contents });
    const overlay = page.locator("vite-error-overlay");
    // The textures are outside Vite's root, which it neither watches nor serves by itself.
    const [first, second] = ["../größe 1.png", "../new.png"];
    writeAll("hot/app", {
      "package.json": '{ "type": "module" }',
      "vite.config.js": config,
      "index.html": elements(2),
      "main.js": `${usage}\nglobalThis.loadLater = () => (document.querySelectorAll("mote-effect")[1].src = fire);`,
      "fire.toml": filtered(first),
      [first]: png(255, 255, 0),
    });
    const options = { host: "127.0.0.1", port: 0, fs: { allow: ["."] } };
    const vite = await createServer({ root: `${project}/hot/app`, base: "/app/", logLevel: "silent", server: options });
    try {
      await page.goto((await vite.listen()).resolvedUrls.local[0]);
      await overlay.getByText(/cannot read 'keep\.wgsl'/).waitFor();
      // The page's script never ran, so this once it is reloaded.
      const reloaded = page.waitForEvent("load");
      edit("keep.wgsl", keep("1, 0, 1"));
      await reloaded;
      await shows(page, 20, 20, [255, 0, 0]);
      await page.evaluate(() => (globalThis.isSamePage = true));

      edit("keep.wgsl", keep("0, 1, 1"));
      await shows(page, 20, 20, [0, 255, 0]);
      edit(first, png(0, 0, 255));
      await shows(page, 20, 20, [0, 0, 255]);

      edit("fire.toml", filtered(second));
      await overlay.getByText(/app\/fire\.toml:7:49$/).waitFor();
      assert.match(await overlay.locator(".frame").textContent(), /"\.\.\/new\.png".*\n +\| +\^$/);
      edit(second, png(255, 255, 255));
      await shows(page, 20, 20, [0, 255, 255]);

      await page.evaluate(() => globalThis.loadLater());
      await shows(page, 20, 60, [0, 255, 255]);
      edit("fire.toml", filtered(second).replace("#000000", "#003300"));
      for (const y of [2, 42]) await shows(page, 2, y, [0, 0x33, 0]);
      assert.ok(await page.evaluate(() => globalThis.isSamePage));
      await page.goto("about:blank");
    } finally {
      await vite.close();
    }
  },
);
