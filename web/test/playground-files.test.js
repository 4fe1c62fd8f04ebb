// The user's own files in the playground, its archives, and the pictures and videos that it saves.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from "mediabunny";
import { PNG } from "pngjs";
import { check } from "../src/check.ts";
import { assertColor, eventually, folder, pageTest, root, write } from "./browser.js";
import {
  button,
  code,
  desktop,
  downloadBy,
  downloadedFiles,
  drop,
  linkTo,
  reads,
  removeWebGpu,
  retype,
  sharedLink,
  site,
  square,
  squareIs,
} from "./site.js";

const laptop = { viewport: { width: 1366, height: 768 } };
const line = (page, hasText) => page.locator(".cm-line", { hasText });
const hasNoProblems = (page) => reads(page.locator("#problems"), /^$/);

function png(side, fill) {
  const image = new PNG({ width: side, height: side });
  image.data.fill(Buffer.from(fill));
  return PNG.sync.write(image);
}

async function choose(page, name, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(path.join(folder, file));
}

const triangle = {
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: "data/ship.bin", byteLength: 36 }],
};
write("ship/ship.gltf", JSON.stringify(triangle));
write("ship/data/ship.bin", Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0));
write("ship/unused.txt", "");
write("ship/.DS_Store", "");
write("green.png", png(4, [0, 255, 0, 255]));
write("noise.png", png(600, crypto.randomBytes(4 * 600 * 600)));
write("mine.woff2", fs.readFileSync(`${root}/web/node_modules/@fontsource/ubuntu/files/ubuntu-latin-400-normal.woff2`));

pageTest("the download of each gallery effect has every file that it names", desktop, async (page) => {
  await removeWebGpu(page);
  for (const file of fs.globSync("*.toml", { cwd: `${root}/effects` })) {
    await page.goto(`${site}#effect=${path.basename(file, ".toml")}`);
    await page.getByRole("tab", { name: file, exact: true }).waitFor();
    // Chromium drops a page's eleventh download in a second.
    await page.waitForTimeout(100);
    const files = await downloadedFiles(page);
    for (const [name, bytes] of Object.entries(files))
      assert.deepEqual(bytes, fs.readFileSync(`${root}/effects/${name}`));
    const read = new Set([file]);
    const fetch = async (name) => read.add(name) && new Blob([files[name]]);
    assert.deepEqual(await check(file, String(files[file]), fetch, []), []);
    assert.deepEqual(Object.keys(files).sort(), [...read].sort());
  }
});

pageTest("own files are used without typing, and go into downloads and links", laptop, async (page) => {
  await removeWebGpu(page);
  const text = `[[emitter]]
spawn = [
  { type = "mesh", file = "missing.obj" },
  { type = "text", text = "a", font = "missing.ttf" },
]
[[emitter]]
draw.texture = "sprites/glow.png"
[[emitter]]
[emitter.draw]
size = 1`;
  await page.goto(linkTo(text));
  await reads(page.locator("#problems"), /missing\.obj.*no such file/);
  await drop(page.getByText('"missing.obj"'), "ship");
  await reads(line(page, "mesh"), /file = "ship\/ship\.gltf" }/);
  await choose(page, "Add files…", "mine.woff2");
  await code(page).getByText('"missing.ttf"').click();
  await button(page, "mine.woff2").click();
  await drop(line(page, "size = 1"), "green.png");
  await reads(code(page), /size = 1\ntexture = "green\.png"\n*$/);
  await eventually(async () =>
    assert.equal(
      await button(page, "green.png")
        .locator("img")
        .evaluate((img) => img.naturalWidth),
      4,
    ),
  );
  await button(page, "sprites/cells.png").dragTo(line(page, "glow.png"));
  await reads(line(page, "draw.texture"), /^draw\.texture = "sprites\/cells\.png"$/);
  await hasNoProblems(page);
  const used = ["green.png", "mine.woff2", "ship/data/ship.bin", "ship/ship.gltf", "sprites/cells.png", "square.toml"];
  const files = await downloadedFiles(page);
  assert.deepEqual(Object.keys(files).sort(), used);

  await button(page, "Remove green.png").click();
  await reads(page.locator("#problems"), /green\.png.*no such file/);
  await button(page, "Undo").click();
  await hasNoProblems(page);

  // With an error, the reader asks for no file at all.
  await retype(page, `= broken\n${files["square.toml"]}`);
  assert.deepEqual(Object.keys(await downloadedFiles(page)).sort(), [...used, "ship/unused.txt"].sort());
  await retype(page, String(files["square.toml"]));

  await page.goto(await sharedLink(page));
  await page.locator("#sharing").waitFor({ state: "hidden" });
  assert.deepEqual(await downloadedFiles(page), files);
  await drop(page.getByText('"green.png"'), "noise.png");
  await reads(code(page), /"noise\.png"/);
  await sharedLink(page);
  await reads(page.locator("#link-warning"), /leaves out noise\.png\./);
  assert.ok((await downloadBy(page, "Download everything")).bytes.length > 2 ** 20);
});

pageTest("archives and effect files open, and unsafe ones are refused", desktop, async (page) => {
  await removeWebGpu(page);
  const module = (strength) => `fn push(p: Particle) -> Force { return Force(vec3f(${strength}), 0.0); }`;
  await page.goto(
    linkTo('modules = ["a/push.wgsl"]\n[[emitter]]\ndraw.texture = "sprites/glow.png"', { "a/push.wgsl": module(1) }),
  );
  await page.getByRole("tab", { name: "a/push.wgsl" }).click();
  assert.equal(String((await downloadedFiles(page))["a/push.wgsl"]), module(1));
  await retype(page, module(2));
  const files = await downloadedFiles(page);
  assert.equal(String(files["a/push.wgsl"]), module(2));

  const junk = Buffer.from("junk");
  const inFolder = (prefix) => Object.entries(files).map(([name, bytes]) => [prefix(name), bytes]);
  const archives = {
    "same.zip": files,
    "mac.zip": {
      ...Object.fromEntries(inFolder((name) => `top/${name}`)),
      "__MACOSX/top/._square.toml": junk,
      ".DS_Store": junk,
    },
    "windows.zip": Object.fromEntries(inFolder((name) => `top/${name}`.replaceAll("/", "\\"))),
  };
  for (const [name, entries] of Object.entries(archives)) {
    write(name, zipSync(entries));
    await page.goto(linkTo("# empty"));
    await reads(code(page), /^# empty$/);
    await drop(code(page), name);
    await reads(code(page), /^modules/);
    assert.deepEqual(await downloadedFiles(page), files);
  }
  write("My effect.toml", "\ufeff# one\r\n# two");
  await button(page, "Projects").click();
  await choose(page, "Open a .zip or .toml…", "My effect.toml");
  await page.getByRole("tab", { name: "My effect.toml" }).waitFor();

  const claiming = (size) => {
    const archive = Buffer.from(zipSync({ "big.bin": Buffer.alloc(4e6), "a.toml": junk }));
    archive.writeUInt32LE(size, archive.indexOf("PK\x01\x02") + 24);
    return archive;
  };
  const many = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`${index}.png`, junk]));
  for (const [bytes, reason] of [
    [zipSync({ "a.toml": junk, "../a.png": junk }), /leads outside it: \.\.\/a\.png/],
    [zipSync({ "a.toml": junk, "/a.png": junk }), /leads outside it: \/a\.png/],
    [zipSync({ "a.toml": junk, "C:\\a.png": junk }), /leads outside it: C:/],
    [zipSync({ "a.toml": junk, "b.toml": junk }), /2 \.toml files/],
    [claiming(10), /damaged/],
    [zipSync({ "a.png": junk }), /no \.toml/],
    [zipSync({ "a.toml": Buffer.alloc(2e6) }), /at most 1 MiB/],
    [zipSync(many), /at most 1000/],
    [junk, /not a ZIP archive/],
  ]) {
    write("bad.zip", bytes);
    await drop(code(page), "bad.zip");
    await reads(page.locator("#notice"), reason);
  }
  write("huge.ply", "");
  fs.truncateSync(path.join(folder, "huge.ply"), 2 ** 30);
  await drop(code(page), "huge.ply");
  await reads(page.locator("#notice"), /at most 256 MiB/);
  assert.deepEqual(await downloadedFiles(page), { "My effect.toml": Buffer.from("# one\n# two") });

  await retype(page, 'modules = ["../../up.wgsl"]');
  assert.deepEqual(Object.keys(await downloadedFiles(page)), ["outside/.._.._up.wgsl", "My effect.toml"]);
});

pageTest("pictures and videos show the times that were asked for", desktop, async (page) => {
  const text = square('"vec3f(min(time / 2, 1), params.green, 0)"', "params.green = { default = 0, min = 0, max = 1 }");
  await page.goto(linkTo(text));
  await page.getByRole("slider", { name: "green" }).fill("1");
  await button(page, "Pause").click();
  await button(page, "Restart").click();
  await squareIs(page, [0, 255, 0]);
  const { height } = await page.locator("canvas").boundingBox();
  const dialog = page.locator("#capture");
  async function fill(fields) {
    for (const [name, value] of Object.entries(fields))
      await dialog.getByRole("spinbutton", { name }).fill(String(value));
  }

  await button(page, "Export").click();
  await fill({ Width: 300, Height: 2 * height, Time: 0.8 });
  await dialog.getByLabel("Transparent").check();
  const picture = await downloadBy(page, "Save");
  const image = PNG.sync.read(picture.bytes);
  const at = (x, y) => [...image.data.subarray(4 * (y * 300 + x), 4 * (y * 300 + x + 1))];
  assert.deepEqual([picture.name, image.width, image.height], ["square.png", 300, 2 * height]);
  assertColor(at(196, 256), [102, 255, 0, 255]);
  assertColor(at(204, 264), [0, 0, 0, 0]);

  await button(page, "Export").click();
  await dialog.getByRole("radio", { name: "Video" }).check();
  await fill({ Width: 160, Height: 160, Duration: 120 });
  await button(page, "Save").click();
  await reads(dialog, /Frame \d+ of 3600/);
  await button(page, "Cancel").click();
  await fill({ Start: 0.5, Duration: 1, "Frame rate": 4 });
  const video = await downloadBy(page, "Save");
  assert.match(video.name, /^square\.(mp4|webm)$/);
  const track = await new Input({ source: new BufferSource(video.bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  const packets = await Array.fromAsync(new EncodedPacketSink(track).packets());
  assert.deepEqual(
    packets.map(({ timestamp }) => timestamp),
    [0, 0.25, 0.5, 0.75],
  );

  const reds = await page.evaluate(
    async ([config, chunks, x, y]) => {
      const context = new OffscreenCanvas(160, 160).getContext("2d", { willReadFrequently: true });
      const seen = [];
      const output = (frame) => {
        context.drawImage(frame, 0, 0);
        frame.close();
        seen.push(context.getImageData(x, y, 1, 1).data[0]);
      };
      const decoder = new VideoDecoder({ output, error: console.error });
      decoder.configure(config);
      for (const chunk of chunks) decoder.decode(new EncodedVideoChunk(chunk));
      await decoder.flush();
      return seen;
    },
    [
      await track.getDecoderConfig(),
      packets.map(({ type, data, microsecondTimestamp }) => ({ type, data, timestamp: microsecondTimestamp })),
      (60 * 160) / height,
      (90 * 160) / height,
    ],
  );
  assert.deepEqual(
    reds.map((red) => Math.round((8 * red) / 255) / 4),
    [0.5, 0.75, 1, 1.25],
    `${video.name} has ${reds}`,
  );
});
