// three.js draws its scene into a target, mote adds particles that the scene's depth hides, and three.js shows the sum.
import { Engine } from "mote-particles";
import { texture } from "three/tsl";
import * as THREE from "three/webgpu";

/** three.js keeps its WebGPU objects here, and does not declare it. */
interface Backend {
  device: GPUDevice;
  get(texture: THREE.Texture): { texture: GPUTexture };
}

const renderer = new THREE.WebGPURenderer();
await renderer.init();
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.append(renderer.domElement);
const backend = renderer.backend as unknown as Backend;
const { device } = backend;

const depthTexture = new THREE.DepthTexture(1, 1);
const target = new THREE.RenderTarget(1, 1, { type: THREE.HalfFloatType, depthTexture });
const output = new THREE.RenderPipeline(renderer, texture(target.texture));

const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 0, 6);
const pillar = new THREE.Mesh(
  new THREE.CylinderGeometry(0.7, 0.7, 8, 48),
  new THREE.MeshLambertMaterial({ color: 0x3050a0 }),
);
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-2, 1, 3);
const scene = new THREE.Scene().add(pillar, sun);
scene.background = new THREE.Color(0x06060c);

const engine = await Engine.create({ device });
const effect = await engine.load(new URL("sparks.toml", import.meta.url));
const placeAt = (time: number) => [1.6 * Math.cos(5 * time), -0.8 * Math.sin(5 * time), 1.6 * Math.sin(5 * time)];
const sparks = effect.spawn({ place: placeAt(0) });

function drawParticles(seconds: number): void {
  const color = backend.get(target.texture).texture;
  const depth = backend.get(depthTexture).texture;
  const encoder = device.createCommandEncoder();
  sparks.move(placeAt(sparks.time + seconds));
  engine.update(encoder, seconds);
  const view = engine.prepare(encoder, {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
    target: color,
    depth,
    pixelRatio: devicePixelRatio,
  });
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: color.createView(), loadOp: "load", storeOp: "store" }],
    depthStencilAttachment: { view: depth.createView(), depthReadOnly: true },
  });
  view.draw(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
  engine.submitted();
}

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  target.setSize(renderer.domElement.width, renderer.domElement.height);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const timer = new THREE.Timer();
await renderer.setAnimationLoop(() => {
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.setRenderTarget(null);
  drawParticles(Math.min(timer.update().getDelta(), 0.05));
  output.render();
});
