// Users' own models, text and images, as the particles that are born on them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";
import { PNG } from "pngjs";
import { assertNear, births, burst, openEngine, ranges, spawning } from "./births.js";
import { folder, pageTest, root, server, watchChunks, write } from "./browser.js";

const points = (file) => spawning(`type = "points", file = "${file}"`);
const mesh = (file, keys = "") => spawning(`type = "mesh", file = "${file}"${keys}`, burst(1000));
const image = (file) => spawning(`type = "image", file = "${file}", width = 4`, burst(2000));
const text = (keys) => spawning(`type = "text", ${keys}`, burst(4000));
const bytes = (array) => Buffer.from(array.buffer);

/** Red on the left, and green on the right. */
const twoTexels = PNG.sync.write({ width: 2, height: 1, data: Buffer.from([255, 0, 0, 255, 0, 255, 0, 255]) });

pageTest("each format of points gives the same particles", {}, async (page) => {
  const properties = ["float x", "float y", "float z", "uchar red", "uchar green", "uchar blue"];
  const header = (format) =>
    `ply\nformat ${format} 1.0\nelement vertex 2\n${properties.map((each) => `property ${each}\n`).join("")}end_header\n`;
  const vertex = (xyz, rgb) => [bytes(new Float32Array(xyz)), Buffer.from(rgb)];
  const npyHeader = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 6), }".padEnd(117) + "\n";
  const files = {
    "text.ply": `${header("ascii")}1 2 3 255 0 0\n-4 0.5 6 0 0 255\n`,
    "binary.ply": Buffer.concat([
      Buffer.from(header("binary_little_endian")),
      ...vertex([1, 2, 3], [255, 0, 0]),
      ...vertex([-4, 0.5, 6], [0, 0, 255]),
    ]),
    "a.xyz": "1 2 3 255 0 0\n-4 5e-1 6 0 0 255\n",
    "a.csv": "\ufeffX,Y,Z,R,G,B\r\n1,2,3,255,0,0\r\n-4,0.5,6,0,0,255\r\n",
    "a.obj": "v 1 2 3 1 0 0\nv -4 0.5 6 0 0 1\n",
    "a.npy": Buffer.concat([
      Buffer.from(`\x93NUMPY\x01\x00\x76\x00${npyHeader}`, "latin1"),
      bytes(new Float64Array([1, 2, 3, 1, 0, 0, -4, 0.5, 6, 0, 0, 1])),
    ]),
  };
  const takeChunks = watchChunks(page);
  await openEngine(page);
  for (const [name, contents] of Object.entries(files)) {
    write(name, contents);
    assertNear(await births(page, points(name)), [1, 2, 3, 1, 0, 0, -4, 0.5, 6, 0, 0, 1], 1e-6);
  }
  assert.deepEqual(takeChunks(), ["deferred", "importer"]);

  write("survey.xyz", "5000000.001 4000000 10\n4999999.999 4000000 10\n");
  assertNear(ranges(await births(page, points("survey.xyz")), 0), [-0.001, 0.001], 1e-6);
  const origin = await page.evaluate(
    async (text) => (await engine.load({ text })).info.surveyOrigin,
    points("survey.xyz"),
  );
  assert.deepEqual(origin, [5e6, 4e6, 10]);

  const corners = ["0 0 7", "1 0 7", "0 1 7"].map((each) => `vertex ${each}\n`).join("");
  write("a.stl", `solid a\nfacet normal 0 0 1\nouter loop\n${corners}endloop\nendfacet\nendsolid a\n`);
  const both = `${mesh("a.stl")}\n${points("a.stl")}`;
  assertNear(ranges(await births(page, both), 0, 1, 2), [0, 1, 0, 1, 7, 7], 0.15);
});

/** A unit square in the xy plane, textured, under a node that doubles it and a parent that lifts it by 10. */
function square() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const floats = (type, ...numbers) => accessor(type, new Float32Array(numbers.flat()));
  const texture = document.createTexture().setImage(twoTexels).setMimeType("image/png").setURI("two texels.png");
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", floats("VEC3", [0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]))
    .setAttribute("TEXCOORD_0", floats("VEC2", [0.25, 0], [0.75, 0], [0.75, 0], [0.25, 0]))
    .setAttribute("COLOR_0", floats("VEC3", ...Array(4).fill([0.5, 1, 1])))
    .setIndices(accessor("SCALAR", new Uint16Array([0, 1, 2, 0, 2, 3])))
    .setMaterial(document.createMaterial().setBaseColorTexture(texture).setBaseColorFactor([1, 0.25, 1, 1]));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setScale([2, 2, 2]);
  const scene = document.createScene().addChild(document.createNode().setTranslation([0, 10, 0]).addChild(node));
  return { document, accessor, floats, primitive, node, scene };
}

async function save(name, { document }) {
  fs.mkdirSync(`${folder}/models`, { recursive: true });
  await new NodeIO().write(`${folder}/models/${name}`, document);
  return `models/${name}`;
}

pageTest("glTF gives its transforms, colours, textures, skins and animations", {}, async (page) => {
  const takeChunks = watchChunks(page);
  await openEngine(page);
  for (const name of ["square.glb", "square.gltf"]) {
    const rows = await births(page, mesh(await save(name, square())));
    assertNear(ranges(rows, 0, 1, 2), [0, 2, 10, 12, 0, 0], 0.05);
    const leftmost = rows.reduce((a, b) => (a[0] < b[0] ? a : b));
    const rightmost = rows.reduce((a, b) => (a[0] > b[0] ? a : b));
    assertNear([leftmost.slice(3), rightmost.slice(3)], [0.5, 0, 0, 0, 0.25, 0], 0.02);
  }
  assert.deepEqual(takeChunks(), ["deferred", "gltf", "image"]);

  const bent = square();
  const target = bent.document.createPrimitiveTarget();
  bent.primitive.addTarget(target.setAttribute("POSITION", bent.floats("VEC3", ...Array(4).fill([0, 0, 1]))));
  bent.node.setScale([-2, 2, 2]).setWeights([0.5]);
  assertNear(await births(page, points(await save("bent.glb", bent))), [
    [0, 10, 1, 0.5, 0, 0],
    [-2, 10, 1, 0, 0.25, 0],
    [-2, 12, 1, 0, 0.25, 0],
    [0, 12, 1, 0.5, 0, 0],
  ]);

  // The upper edge follows a joint that rises from 1 to 5 in a second. A skinned mesh ignores its own node.
  const skinned = square();
  const { document, floats } = skinned;
  const [hip, head] = [document.createNode(), document.createNode().setTranslation([0, 1, 0])];
  skinned.scene.addChild(hip.addChild(head));
  const lowered = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  const skin = document.createSkin().addJoint(hip).addJoint(head);
  skinned.node.setSkin(skin.setInverseBindMatrices(floats("MAT4", lowered(0), lowered(1))));
  skinned.primitive
    .setAttribute("JOINTS_0", skinned.accessor("VEC4", new Uint8Array([0, 0, 1, 1].flatMap((j) => [j, 0, 0, 0]))))
    .setAttribute("WEIGHTS_0", floats("VEC4", ...Array(4).fill([1, 0, 0, 0])));
  const sampler = document.createAnimationSampler().setInput(floats("SCALAR", 0, 1));
  sampler.setOutput(floats("VEC3", [0, 1, 0], [0, 5, 0]));
  const channel = document.createAnimationChannel().setTargetNode(head).setTargetPath("translation");
  document.createAnimation("rise").addSampler(sampler).addChannel(channel.setSampler(sampler));
  const halfway = ', animation = "rise", animation_speed = 0, animation_offset = 0.5';
  const rows = await births(page, mesh(await save("skinned.glb", skinned), halfway));
  assertNear(ranges(rows, 0, 1), [0, 1, 0, 3], 0.05);
});

pageTest("a model that cannot be read is refused at its line, and keeps to its origin", {}, async (page) => {
  const gltf = JSON.parse(fs.readFileSync(`${folder}/${await save("good.gltf", square())}`, "utf8"));
  const changed = (change) => JSON.stringify({ ...gltf, ...change });
  const withBuffer = (uri) => changed({ buffers: [{ ...gltf.buffers[0], uri }] });
  const outside = `${server.url}outside.bin`;
  const cases = [
    ["a.fbx", "Kaydara FBX Binary  \0", /FBX is read only by the native programs/],
    ["a.las", "LASF\0\0\0\0", /mote reads models as glTF/],
    ["cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\n", /end_header/],
    ["cut.glb", fs.readFileSync(`${folder}/${await save("good.glb", square())}`).subarray(0, 300), /damaged/],
    ["draco.gltf", changed({ extensionsRequired: ["KHR_draco_mesh_compression"] }), /needs the extension KHR_draco/],
    ["url.gltf", withBuffer(outside), /only by relative paths/],
    ["host.gltf", withBuffer(outside.replace("http:", "")), /only by relative paths/],
    ["image.gltf", changed({ images: [{ uri: `${server.url}outside.png` }] }), /only by relative paths/],
  ];
  const requests = [];
  await openEngine(page);
  page.on("request", (request) => requests.push(request.url()));
  for (const [name, contents, reason] of cases) {
    write(`models/${name}`, contents);
    await assert.rejects(births(page, mesh(`models/${name}`)), (error) => {
      assert.match(error.message, new RegExp(`effect:2:\\d+: cannot read 'models/${name}'`));
      assert.match(error.message, reason);
      return true;
    });
  }
  assert.doesNotMatch(requests.splice(0).join(), /outside/);
  const given = page.evaluate(
    ([text, gltf]) => engine.load({ text, files: { "models/good.gltf": gltf } }),
    [mesh("models/good.gltf"), changed({})],
  );
  await assert.rejects(given, /'good\.bin' cannot be read: there is no such file/);
  assert.deepEqual(requests, []);
});

pageTest("text is in Ubuntu, or in the effect's font", {}, async (page) => {
  const takeChunks = watchChunks(page);
  await openEngine(page);
  // Ubuntu's H is 0.693 em high, and 0.527 em wide. Its lines are 1.121 em apart.
  assertNear(ranges(await births(page, text('text = "H"')), 0, 1), [-0.2635, 0.2635, -0.3465, 0.3465]);
  assert.deepEqual(
    takeChunks().filter((name) => name !== "deferred"),
    ["latin", "text"],
  );
  assertNear(ranges(await births(page, text('text = "H\\nН"')), 0, 1), [-0.2635, 0.2635, -0.907, 0.907]);
  assert.deepEqual(takeChunks(), ["cyrillic"]);

  // DejaVu's is 0.729 by 0.556.
  write("own.ttf", fs.readFileSync(`${root}/.build/env/fonts/DejaVuSans.ttf`));
  const own = await births(page, text('text = "H", font = "own.ttf"'));
  assertNear(ranges(own, 0, 1), [-0.278, 0.278, -0.3645, 0.3645]);
  await assert.rejects(births(page, text('text = " "')), /effect:2:\d+: .*no visible letters/);
});

pageTest("an SVG or a WebP serves as an image", {}, async (page) => {
  await openEngine(page);
  const webp = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(64, 32);
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(32, 0, 32, 16);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/webp", quality: 1 })).arrayBuffer())];
  });
  const svg = (size, more = "") =>
    `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect x="32" width="32" height="16" fill="#0f0"/>${more}</svg>`;
  const files = {
    "a.webp": Buffer.from(webp),
    "box.svg": `\ufeff<?xml version="1.0"?>\r\n<!-- <svg> by é -->\r\n${svg('viewBox="0 0 64 32" width="100%"')}`,
    "sized.svg": svg("width='48pt' height='32px'"),
  };
  for (const [name, contents] of Object.entries(files)) {
    write(name, contents);
    assertNear(ranges(await births(page, image(name)), 0, 1, 3, 4), [0, 2, 0, 1, 0, 0, 1, 1], 0.05);
  }
  write("linked.svg", svg('viewBox="0 0 64 32"', '<image href="a.webp" width="9" height="9"/>'));
  await assert.rejects(births(page, image("linked.svg")), /effect:2:\d+: .*links to 'a\.webp'/);
  write("cut.svg", svg('viewBox="0 0 64 32"').slice(0, -9));
  await assert.rejects(births(page, image("cut.svg")), /effect:2:\d+: .*SVG is damaged/);
});
