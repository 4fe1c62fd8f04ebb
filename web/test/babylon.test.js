// The Babylon.js example and its page of the manual, in a new project that has installed the tarball.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertColor, eventually, pageTest, screenshot, write } from "./browser.js";
import { buildSite, checkTypes, link, project, snippets } from "./project.js";

for (const name of ["vite", "@babylonjs/core"]) link(name);
for (const name of ["example", "manual"])
  fs.cpSync(`${project}/node_modules/mote-particles/examples/babylon`, `${project}/${name}`, { recursive: true });
write("project/manual/add-sparks.ts", snippets("web/docs/babylon.md", "Use")[0]);

const viewport = { width: 200, height: 150 };

test("the example and the manual's code have the right types", () => {
  write("project/env.d.ts", snippets("web/docs/bundlers.md", "Types")[0]);
  checkTypes("env.d.ts", "example/main.ts", "manual/add-sparks.ts");
});

pageTest("in the example, the pillar hides the sparks behind it", { viewport }, async (page) => {
  await page.goto(await buildSite("example"));
  // The ring passes in front of the pillar's lower half, and behind its upper half.
  await eventually(async () => {
    const seen = await screenshot(page);
    const sparksIn = (x, top, bottom) =>
      Array.from({ length: bottom - top }, (_, y) => seen.at(x, top + y)).filter(([r]) => r > 150).length;
    assert.ok(sparksIn(100, 85, 150) > 0 && sparksIn(72, 35, 70) > 0 && sparksIn(128, 35, 70) > 0);
    assert.equal(sparksIn(100, 0, 75), 0);
  });
});

pageTest("a sprite is upright and has its colours, and a mesh's edge is smooth", { viewport }, async (page) => {
  const quarters = [
    [255, 0, 0],
    [0, 255, 0],
    [255, 128, 64],
    [255, 255, 255],
  ];
  const image = new PNG({ width: 32, height: 32 });
  for (let i = 0; i < 32 * 32; i++) image.data.set([...quarters[2 * (i >> 9) + ((i >> 4) & 1)], 255], 4 * i);
  write("project/manual/quarters.png", PNG.sync.write(image));
  write(
    "project/manual/sparks.toml",
    `[[emitter]]
    bursts = [{ count = 1 }]
    lifetime = inf
    position = [0, 0.5, 0]
    draw = { shape = "square", size = 2, texture = "quarters.png", blend = "opaque" }`,
  );
  // A tilted blue bar crosses the sprite's lower right quarter, in front of it or behind it.
  write(
    "project/manual/main.ts",
    `import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
    import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
    import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
    import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
    import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
    import { Scene } from "@babylonjs/core/scene.js";
    import { addSparks } from "./add-sparks.ts";

    const babylon = new WebGPUEngine(document.querySelector("canvas"), { antialias: false });
    await babylon.initAsync();
    babylon.maxFramesInFlight = 2;
    const scene = new Scene(babylon);
    const camera = new TargetCamera("camera", Vector3.Zero(), scene);
    const bar = CreatePlane("bar", { width: 0.6, height: 1 }, scene);
    bar.rotation.z = 0.2;
    bar.material = new StandardMaterial("blue", scene);
    bar.material.emissiveColor.set(0, 0, 1);
    bar.material.backFaceCulling = false;
    await addSparks(camera);
    babylon.runRenderLoop(() => scene.render());

    globalThis.arrange = ({ isRightHanded, isInFront }) => {
      const towardsCamera = isRightHanded ? 1 : -1;
      scene.useRightHandedSystem = isRightHanded;
      camera.position.z = 4 * towardsCamera;
      camera.rotation.y = isRightHanded ? Math.PI : 0;
      camera.getProjectionMatrix(true);
      bar.position.set(0.5, -0.3, (isInFront ? 0.1 : -0.1) * towardsCamera);
      babylon.resize();
    };`,
  );
  await page.goto(await buildSite("manual"));
  await page.waitForFunction(() => globalThis.arrange);

  for (const [isRightHanded, isInFront, width] of [
    [false, true, 200],
    [true, false, 200],
    [true, true, 160],
    [false, false, 160],
  ]) {
    await page.setViewportSize({ ...viewport, width });
    await page.evaluate((how) => globalThis.arrange(how), { isRightHanded, isInFront });
    await eventually(async () => {
      const seen = await screenshot(page);
      // A unit is 44 pixels.
      const at = (x, y) => seen.at(width / 2 + x, 75 - y);
      assertColor(at(-22, 44), quarters[0]);
      assertColor(at(22, 44), quarters[1]);
      assertColor(at(-22, 0), quarters[2]);
      assertColor(at(22, 0), isInFront ? [0, 0, 255] : quarters[3]);
      assertColor(at(22, -28), [0, 0, 255]);
      const quarter = Array.from({ length: 38 * 38 }, (_, i) => at(3 + (i % 38), 18 - Math.floor(i / 38))[0]);
      assert.equal(
        quarter.some((red) => red > 50 && red < 240),
        isInFront,
      );
    });
  }
});
