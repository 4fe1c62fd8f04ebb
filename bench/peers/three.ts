// three.js's WebGPURenderer, with a TSL compute step. Particles bounce off the view's edges, and none spawns or dies.
import { createCanvas, OffscreenContext } from "./browser.ts";
import {
  attribute,
  attributeArray,
  Fn,
  If,
  instancedArray,
  instanceIndex,
  mix,
  uv,
  varying,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import * as THREE from "three/webgpu";
import { readArguments, type Workload } from "./arguments.ts";
import { fail, succeed } from "./exit.ts";
import { maxBufferLimits, requestAdapter, watchForErrors } from "./gpu.ts";
import { measure, type Peer } from "./measure.ts";
import { fastColour, fastSpeed, gravity, nextParticle, slowColour, spriteScale, stepSeconds, view } from "./scene.ts";

interface BackendInternals {
  isWebGPUBackend?: true;
  get(texture: THREE.Texture): { texture: GPUTexture };
}

interface Particles {
  positions: THREE.StorageBufferNode<"vec3">;
  velocities: THREE.StorageBufferNode<"vec3">;
  lives: THREE.StorageBufferNode<"float">;
}

const additive = { blending: THREE.AdditiveBlending, transparent: true, depthWrite: false, depthTest: false };

function createParticles({ width, count }: Workload): Particles {
  // A point is a vertex, and a sprite is an instance.
  const createArray = width === 0 ? attributeArray : instancedArray;
  const positions = createArray(count, "vec3");
  const velocities = createArray(count, "vec3");
  const lives = createArray(count, "float");
  for (let index = 0; index < count; index++) {
    const { x, y, velocityX, velocityY, life } = nextParticle();
    positions.value.setXY(index, x, y);
    velocities.value.setXY(index, velocityX, velocityY);
    lives.value.setX(index, life);
  }
  return { positions, velocities, lives };
}

function createStep({ positions, velocities, lives }: Particles, count: number): THREE.ComputeNode {
  return Fn(() => {
    const velocity = velocities
      .element(instanceIndex)
      .add(vec3(0, gravity * stepSeconds, 0))
      .toVar();
    const position = positions.element(instanceIndex).add(velocity.mul(stepSeconds)).toVar();
    for (const axis of ["x", "y"] as const) {
      If(position[axis].abs().greaterThan(1), () => {
        position[axis].assign(position[axis].sign());
        velocity[axis].assign(velocity[axis].negate());
      });
    }
    positions.element(instanceIndex).assign(position);
    velocities.element(instanceIndex).assign(velocity);
    lives.element(instanceIndex).subAssign(stepSeconds);
  })().compute(count);
}

function colourBySpeed(velocity: THREE.Node<"vec3">): THREE.Node<"vec3"> {
  return varying(mix(vec3(...slowColour), vec3(...fastColour), velocity.length().div(fastSpeed).min(1)));
}

function createPoints({ positions, velocities }: Particles): THREE.Object3D {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", positions.value);
  geometry.setAttribute("velocity", velocities.value);
  // Otherwise three.js would compute it from every position.
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 2);
  const material = new THREE.PointsNodeMaterial(additive);
  material.colorNode = colourBySpeed(attribute("velocity", "vec3"));
  return new THREE.Points(geometry, material);
}

function createSprites({ positions, velocities }: Particles, { width, count }: Workload): THREE.Object3D {
  const fromCentre = uv().mul(2).sub(1);
  const falloff = fromCentre.dot(fromCentre).oneMinus().max(0);
  const material = new THREE.SpriteNodeMaterial(additive);
  material.positionNode = positions.toAttribute();
  material.scaleNode = vec2(...spriteScale(width));
  material.colorNode = vec4(colourBySpeed(velocities.toAttribute()), falloff.mul(falloff));
  const sprites = new THREE.Sprite(material);
  sprites.count = count;
  return sprites;
}

async function requestDevice(): Promise<GPUDevice> {
  const adapter = await requestAdapter();
  // three.js takes a device without this feature to be in compatibility mode.
  const core = "core-features-and-limits";
  return adapter.requestDevice({
    requiredLimits: maxBufferLimits(adapter),
    requiredFeatures: adapter.features.has(core) ? [core] : [],
  });
}

async function setUp(workload: Workload): Promise<Peer> {
  const device = await requestDevice();
  const renderer = new THREE.WebGPURenderer({ canvas: createCanvas(new OffscreenContext()), antialias: false, device });
  await renderer.init();
  const backend = renderer.backend as unknown as BackendInternals;
  if (!backend.isWebGPUBackend) fail("three.js fell back to WebGL");
  watchForErrors(device);

  const particles = createParticles(workload);
  const step = createStep(particles, workload.count);
  const object = workload.width === 0 ? createPoints(particles) : createSprites(particles, workload);
  object.frustumCulled = false;
  const scene = new THREE.Scene().add(object);
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, 0, 2);
  camera.position.z = 1;

  const target = new THREE.RenderTarget(view.width, view.height, { type: THREE.HalfFloatType, depthBuffer: false });
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);

  return {
    engine: "three.js",
    version: `r${THREE.REVISION}`,
    device,
    submitFrame() {
      void renderer.compute(step);
      renderer.render(scene, camera);
    },
    target: () => backend.get(target.texture).texture,
  };
}

const workload = readArguments();
succeed(await measure(await setUp(workload), workload));
