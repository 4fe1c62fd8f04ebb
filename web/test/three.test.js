// mote-particles/three. Where it can, a particle is compared with a mesh that three.js draws itself.
/* global THREE, TSL, Particles, square, newStage, stage */
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertColor, eventually, frames, pageTest, root, screenshot, write } from "./browser.js";
import { isOrange } from "./effects.js";
import { buildSite, checkTypes, link, project, snippets } from "./project.js";

const [black, red, green, blue] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const [sparks] = snippets("web/README.md", "mote for the browser");
const viewport = { width: 160, height: 80 };

async function openStage(page, version) {
  link("three", { from: version, into: version });
  write(`project/${version}/index.html`, '<body style="margin: 0"><script type="module" src="main.js"></script>');
  fs.copyFileSync(`${root}/web/test/three-stage.js`, `${project}/${version}/main.js`);
  write(`project/${version}/public/sparks.toml`, sparks);
  const manual = ["three.js", "Emitting from a mesh"].flatMap((heading) => snippets("web/docs/three.md", heading));
  write(`project/${version}/manual.js`, `const { renderer, scene, character } = stage;\n${manual.join("")}`);
  await page.goto(await buildSite(version, { resolve: { dedupe: ["three"] } }));
  await page.waitForFunction(() => globalThis.newStage);
}

/** The colours at these x, along the middle row. */
const showsRow = (page, row) =>
  eventually(async () => {
    const seen = await screenshot(page);
    for (const [x, color] of Object.entries(row)) assertColor(seen.at(Number(x), 40), color);
  });

/** The particle on the left has the colour of the mesh on the right, which is neither dark nor clipped. */
const matchesMesh = (page) =>
  eventually(async () => {
    const seen = await screenshot(page);
    assert.ok(Math.max(...seen.at(110, 40)) > 60 && Math.max(...seen.at(110, 40)) < 254, `${seen.at(110, 40)}`);
    assertColor(seen.at(48, 40), seen.at(111, 40));
  });

const checks = {
  async "it follows its transform, visibility and layers"(page) {
    await page.evaluate(() => {
      const parent = stage.add(new THREE.Group(), 1, 0, 0);
      parent.add(stage.particles(square(), { params: { tint: new THREE.Color(0, 1, 0) } }, 2, 0, 0));
      stage.scene.add(stage.scene.getObjectByProperty("isParticles", true).clone().translateX(-6));
    });
    await showsRow(page, { 40: green, 80: black, 110: green, 125: black });
    await page.evaluate(() => {
      stage.scene.children[0].scale.setScalar(2);
      stage.scene.children[1].params = { tint: "blue" };
      stage.scene.children[1].params = { tint: "blurple" };
    });
    await showsRow(page, { 40: red, 105: black, 112: green, 148: green });
    await page.evaluate(() => {
      stage.scene.children[0].visible = false;
      stage.scene.children[1].layers.set(3);
    });
    await showsRow(page, { 40: black, 130: black });
    const time = () => page.evaluate(() => stage.scene.children[1].instance.time);
    const before = await time();
    await frames(page, 10);
    assert.equal(await time(), before);
    await page.evaluate(() => stage.camera.layers.enable(3));
    await showsRow(page, { 40: red, 130: black });
  },

  async "it is depth-tested, and an opaque draw hides later objects"(page) {
    await page.evaluate(() => {
      stage.particles(square(), {}, -3, 0, 0);
      stage.plane({ color: 0x00ff00 }, -4, 0, 0.1);
      stage.plane({ color: 0x0000ff }, -2, 0, -0.1);
      stage.particles(square('blend = "opaque"'), {}, 3, 0, 0);
      stage.plane({ color: 0x0000ff, transparent: true }, 4, 0, -0.1).renderOrder = 1;
    });
    await showsRow(page, { 35: green, 45: green, 55: red, 65: blue, 105: red, 115: red, 125: blue });
  },

  async "it is sorted with transparent objects, particle by particle, and by renderOrder"(page) {
    await page.evaluate(() => {
      const pair = square().text.replace("count = 1", "count = 2");
      stage.particles({ text: `${pair}\nposition = "vec3f(1.5, 0, 0.5) * (2 * f32(p.id) - 1)"` }, {}, 0, 0, 0);
      stage.plane({ color: 0x0000ff, transparent: true, opacity: 0.5 }, 0, 0, 0).scale.x = 8;
      stage.particles(square(), { params: { tint: [0, 1, 0] } }, 6, 0, 0.5).renderOrder = -1;
      stage.scene.children[1].material.depthWrite = false;
    });
    await showsRow(page, { 20: [0, 0, 188], 65: [188, 0, 188], 95: red, 143: [0, 188, 188] });
  },

  async "it is tone mapped and fogged like a mesh"(page) {
    await page.evaluate(() => {
      const tint = new THREE.Color(1.5, 0.6, 0.2);
      stage.renderer.toneMapping = THREE.AgXToneMapping;
      stage.particles(square(), { params: { tint } }, -3, 0, 0);
      stage.plane({ color: tint }, 3, 0, 0);
    });
    await matchesMesh(page);
    for (const fog of [() => new THREE.Fog(0x2040ff, 2, 16), () => new THREE.FogExp2(0x20ff40, 0.12)]) {
      const before = (await screenshot(page)).at(110, 40);
      await page.evaluate(`stage.scene.fog = (${fog})()`);
      await eventually(async () => assert.notDeepEqual((await screenshot(page)).at(110, 40), before));
      await matchesMesh(page);
    }
    await page.evaluate(() => (stage.renderer.toneMapping = THREE.NoToneMapping));
  },

  async "it is lit like a mesh"(page) {
    await page.evaluate(() => {
      const lit = square('blend = "opaque", lit = true, normal = [0, 0, 1]');
      stage.particles(lit, { params: { tint: [1, 1, 1] } }, -3, 0, 0);
      stage.plane(new THREE.MeshLambertMaterial(), 3, 0, 0);
      stage.add(new THREE.AmbientLight(0x0000ff, 0.2), 0, 0, 0);
      stage.add(new THREE.HemisphereLight(0x00ff00, 0x0000ff, 0.3), 0, 1, 0);
      stage.add(new THREE.DirectionalLight(0xff0000, 0.8), 1, 2, 3);
      stage.add(new THREE.DirectionalLight(0x00ff00, 0.4), -2, 0, 1);
      stage.add(new THREE.PointLight(0xffffff, 10, 9), 0, 0, 3);
      stage.add(new THREE.SpotLight(0x0000ff, 40, 0, 0.7, 0.1), 0, 0, 5);
    });
    await matchesMesh(page);
  },

  async "post-processing sees it, with several render targets too"(page) {
    await page.evaluate(() => {
      const scenePass = TSL.pass(stage.scene, stage.camera).setMRT(
        TSL.mrt({ output: TSL.output, normal: TSL.normalView }),
      );
      const [color, normal] = ["output", "normal"].map((name) => scenePass.getTextureNode(name));
      const Pipeline = Reflect.get(THREE, "RenderPipeline") ?? Reflect.get(THREE, "PostProcessing");
      const pipeline = new Pipeline(stage.renderer, TSL.vec4(color.g, color.r, normal.r.abs().mul(1e-6), 1));
      stage.render = () => pipeline.render();
      stage.particles(square(), {}, 0, 0, 0);
      stage.plane({ color: 0x00ff00 }, 1, 0, 0.1);
    });
    await showsRow(page, { 60: black, 75: green, 85: red });
    await page.evaluate(() => void (stage.render = () => stage.renderer.render(stage.scene, stage.camera)));
  },

  async "additive light shows over a clear background"(page) {
    await page.evaluate(() => {
      stage.scene.background = null;
      document.body.style.background = "#0000ff";
      stage.particles(square('blend = "add"'), {}, 0, 0, 0);
    });
    await showsRow(page, { 60: blue, 80: red });
  },

  async "it keeps to viewports and scissor rectangles, and casts no shadow of its object"(page) {
    await page.evaluate(() => {
      const { renderer, scene, camera } = stage;
      stage.particles(square(), {}, 0, 0, 0).castShadow = true;
      stage.add(new THREE.DirectionalLight(), 0, 0, 5).castShadow = renderer.shadowMap.enabled = true;
      stage.plane(new THREE.MeshLambertMaterial(), 0, 3, -1).receiveShadow = true;
      stage.render = () => {
        renderer.setScissorTest(true);
        renderer.autoClear = true;
        for (const [x, left, width] of [
          [-40, 0, 45],
          [40, 115, 45],
        ]) {
          renderer.setViewport(x, 0, 160, 80);
          renderer.setScissor(left, 0, width, 80);
          renderer.render(scene, camera);
        }
      };
    });
    await showsRow(page, { 28: black, 32: red, 43: red, 47: black, 112: black, 117: red, 128: red, 132: black });
    await page.evaluate(() => {
      const { renderer, scene, camera } = stage;
      renderer.setScissorTest(false);
      renderer.setViewport(0, 0, 160, 80);
      const halves = [0, 80].map((x) =>
        Object.assign(camera.clone(), { viewport: new THREE.Vector4(x, 0, 80, 80), aspect: 1 }),
      );
      for (const half of halves) half.updateProjectionMatrix();
      const both = new THREE.ArrayCamera(halves);
      stage.render = () => renderer.render(scene, both);
    });
    await showsRow(page, { 28: black, 47: red, 80: black, 112: red, 132: black });
    await page.evaluate(() => void (stage.render = () => stage.renderer.render(stage.scene, stage.camera)));
  },

  async "it refracts the scene, and collides with its depth"(page) {
    await page.evaluate(() => {
      stage.plane({ color: 0x00ff00 }, -4, 0, -0.5);
      const lens = "[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\n";
      const draw = 'material = { type = "set", normal = [-0.7, 0, 0.7] }, shape = "square", size = 2, distortion = 3';
      stage.particles({ text: `${lens}draw = { blend = "distort", ${draw} }` }, {}, 0, 0, 0);
      stage.plane({ color: 0x00ff00 }, 4, 0, -0.5);
      const falling =
        'rate = 10\nlifetime = 9\nvelocity = [0, 0, -2]\nupdate = [{ type = "collide_depth", thickness = 1 }]';
      stage.particles({ text: `[[emitter]]\n${falling}\ndraw = []` }, {}, 4, 0, 0);
    });
    await showsRow(page, { 65: black, 80: green });
    await page.evaluate(() => stage.scene.children[3].restart());
    await page.waitForFunction(() => stage.scene.children[3].instance.time > 1);
    const lowest = await page.evaluate(async () => {
      const { values, columns } = await stage.scene.children[3].instance.particles();
      return Math.min(...values.filter((_, i) => i % columns.length === 2));
    });
    assert.ok(Math.abs(lowest + 0.5) < 0.05, `the lowest is at z = ${lowest}`);
  },

  async "it emits from a Mesh, and from a SkinnedMesh as it is posed"(page) {
    await page.evaluate(() => {
      const text = `[[emitter]]\nrate = 4000\nlifetime = 0.1\nspawn = [{ type = "mesh", input = "body" }]
draw = { blend = "alpha", shape = "square", size = 0.5, color = [1, 0, 0] }`;
      const rigid = stage.plane({ visible: false }, -4, 0, 0);
      const geometry = new THREE.PlaneGeometry(2, 2);
      geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(new Array(16).fill(1), 4));
      geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(new Array(16).fill(0.25), 4));
      const skinned = stage.add(
        new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial({ visible: false })),
        1,
        0,
        0,
      );
      const bones = [new THREE.Bone(), new THREE.Bone().translateX(0.5)];
      skinned.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
      for (const body of [rigid, skinned]) stage.particles({ text }, { inputs: { body } }, 0, 7, 1).rotateZ(1);
    });
    await showsRow(page, { 20: black, 40: red, 65: black, 90: red, 130: black });
    await page.evaluate(() => {
      stage.scene.children[0].position.x = -6;
      stage.scene.children[1].skeleton.bones[1].position.x += 4;
    });
    await showsRow(page, { 20: red, 40: black, 90: black, 130: red });
  },

  async "the manual's snippets run as they are written"(page) {
    await page.evaluate(async () => {
      stage.character = stage.plane({ visible: false }, 5, 0, 0);
      await stage.runManual();
    });
    await eventually(async () => {
      const seen = await screenshot(page);
      assert.ok(seen.find(isOrange).length > 10 && seen.at(130, 40)[2] > 200);
    });
  },

  async "copies share an effect, leave when they are done, and report mistakes"(page) {
    const seen = await page.evaluate(async () => {
      const brief = { text: square().text.replace("inf", "0.1") };
      const [a, b] = await Promise.all(
        [0, 1].map((x) => stage.particles(brief, { destroyWhenDone: true }, x, 0, 0).ready),
      );
      const refusal = (...given) => new Particles(...given).ready.catch((error) => error.message);
      const webGl = new THREE.WebGPURenderer({ forceWebGL: true });
      return [
        a.instance.effect === b.instance.effect,
        await refusal(stage.renderer, { text: "a = 1" }),
        await refusal(webGl, brief),
      ];
    });
    assert.equal(seen[0], true);
    assert.match(seen[1], /effect:1:1: unknown key 'a'/);
    assert.match(seen[2], /this renderer is using WebGL/);
    await page.waitForFunction(() => stage.scene.children.length === 0);
  },
};

/** Those whose names match, on one renderer: each new one compiles its pipelines again. */
async function run(page, options, pattern) {
  await page.evaluate((options) => void newStage(options), options);
  for (const [name, check] of Object.entries(checks).filter(([name]) => pattern.test(name))) {
    await page.evaluate(() => stage.clear());
    await check(page).catch((cause) => assert.fail(`With ${JSON.stringify(options)}, ${name}: ${cause.stack}`));
  }
}

const expected = /mote: (effect:1:1|particles need WebGPU|params.tint)/;

pageTest("in three.js r188", { viewport, expected, timeout: 600_000 }, async (page) => {
  await openStage(page, "three");
  await run(page, { stencil: true }, /depth-tested/);
  // Last, since it changes a camera that all of three.js's renderers share.
  await run(page, { antialias: true, reversedDepthBuffer: true }, /./);
});

pageTest("in three.js r182", { viewport, expected, timeout: 600_000 }, async (page) => {
  await openStage(page, "three-oldest");
  await run(page, { antialias: true }, /transform|depth-tested|sorted|post-processing|viewports/);
});

// React Three Fiber uses both.
const deprecations = /THREE.Clock|PCFSoftShadowMap/;

pageTest("in React Three Fiber, as the manual has it", { viewport, expected: deprecations }, async (page) => {
  for (const name of ["three", "react", "react-dom", "@react-three/fiber", "@types/react", "@types/three"]) link(name);
  write("project/fiber/app.tsx", snippets("web/docs/three.md", "React Three Fiber")[0]);
  checkTypes("fiber/app.tsx");
  write("project/fiber/public/sparks.toml", sparks);
  write(
    "project/fiber/index.html",
    '<body style="margin: 0; height: 80px"><script type="module" src="main.jsx"></script>',
  );
  write(
    "project/fiber/main.jsx",
    `import { createRoot } from "react-dom/client";
    import { App } from "./app.tsx";
    const root = createRoot(document.body);
    globalThis.show = (heat) => root.render(<App heat={heat} />);`,
  );
  await page.goto(await buildSite("fiber"));
  for (const heat of [5, 0]) {
    await page.evaluate((heat) => globalThis.show(heat), heat);
    await eventually(async () => assert.equal((await screenshot(page)).find(isOrange).length > 3, heat > 0));
  }
});

pageTest(
  "in the example, the pillar hides the sparks behind it",
  { viewport: { width: 200, height: 150 } },
  async (page) => {
    fs.cpSync(`${project}/node_modules/mote-particles/examples/three`, `${project}/example`, { recursive: true });
    link("three", { into: "example" });
    link("vite");
    await page.goto(await buildSite("example", { resolve: { dedupe: ["three"] } }));
    // The ring passes in front of the pillar's lower half, and behind its upper half.
    await eventually(async () => {
      const seen = await screenshot(page);
      const sparksIn = (x, top, bottom) =>
        Array.from({ length: bottom - top }, (_, y) => seen.at(x, top + y)).filter(([r, , b]) => r > b + 30).length;
      assert.ok(sparksIn(100, 85, 150) > 0 && sparksIn(72, 35, 68) > 0 && sparksIn(128, 35, 68) > 0);
      assert.equal(sparksIn(100, 0, 70), 0);
    });
  },
);
