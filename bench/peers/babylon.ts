// Babylon.js's GPUParticleSystem on its WebGPUEngine, with the stock shaders. Those have no bounce and no colour by
// speed, so some particles leave the view, and each keeps the colour of its starting speed. None spawns or dies.
import { createCanvas, OffscreenContext, polyfillForEach } from "./browser.ts";
import { setTimeout } from "node:timers/promises";
import type { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import "@babylonjs/core/Engines/WebGPU/Extensions/engine.computeShader.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Particles/computeShaderParticleSystem.js";
import { GPUParticleSystem } from "@babylonjs/core/Particles/gpuParticleSystem.js";
import "@babylonjs/core/Particles/particleSystemComponent.js";
import { Scene } from "@babylonjs/core/scene.js";
import { readArguments, type Workload } from "./arguments.ts";
import { fail, succeed, usageError } from "./exit.ts";
import { maxBufferLimits, powerPreference, requestAdapter, watchForErrors } from "./gpu.ts";
import { ensureHeapSize } from "./heap.ts";
import { measure, type Peer } from "./measure.ts";
import { fastColour, fastSpeed, gravity, nextParticle, slowColour, spriteScale, stepSeconds } from "./scene.ts";

interface SystemInternals {
  _attributesStrideSize: number;
  _currentActiveCount: number;
  _sourceBuffer: Buffer;
}

// Babylon.js builds each system in a plain array, on the heap, and updates it with a one-dimensional dispatch.
const particlesPerSystem = 1_000_000;
const heapMebibytes = 8192;

const infiniteLifetime = 1e6;
const floatsPerParticle = 24;
const offsets = { position: 0, size: 4, scale: 5, life: 7, velocity: 12, colour: 16 };

async function createEngine(context: OffscreenContext): Promise<WebGPUEngine> {
  const adapter = await requestAdapter();
  polyfillForEach(adapter.features);
  const engine = new WebGPUEngine(createCanvas(context), {
    antialias: false,
    stencil: false,
    audioEngine: false,
    doNotHandleContextLost: true,
    swapChainFormat: "rgba16float",
    powerPreference,
    deviceDescriptor: { requiredLimits: maxBufferLimits(adapter) },
  });
  await engine.initAsync();
  return engine;
}

function createScene(engine: WebGPUEngine): Scene {
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 0, 0);
  // One fixed step a frame, whatever the clock says.
  scene.useConstantAnimationDeltaTime = true;
  scene.getAnimationRatio = () => 1;

  const camera = new FreeCamera("camera", new Vector3(0, 0, -1), scene);
  camera.mode = FreeCamera.ORTHOGRAPHIC_CAMERA;
  camera.orthoLeft = camera.orthoBottom = -1;
  camera.orthoRight = camera.orthoTop = 1;
  camera.minZ = 0.1;
  camera.maxZ = 2;
  return scene;
}

function createSoftDisc(scene: Scene): RawTexture {
  const side = 64;
  const fromCentre = (texel: number) => (2 * texel + 1) / side - 1;
  const texels = new Uint8Array(side * side * 4);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const alpha = Math.max(0, 1 - fromCentre(x) ** 2 - fromCentre(y) ** 2) ** 2;
      texels.set([255, 255, 255, Math.round(255 * alpha)], (y * side + x) * 4);
    }
  }
  return RawTexture.CreateRGBATexture(texels, side, side, scene, false);
}

function startSystems(scene: Scene, count: number): GPUParticleSystem[] {
  const disc = createSoftDisc(scene);
  const systems = [];
  for (let remaining = count; remaining > 0; remaining -= particlesPerSystem) {
    const capacity = Math.min(remaining, particlesPerSystem);
    const system = new GPUParticleSystem("particles", { capacity }, scene);
    system.particleTexture = disc;
    system.emitter = Vector3.Zero();
    system.blendMode = GPUParticleSystem.BLENDMODE_ADD;
    system.gravity = new Vector3(0, gravity, 0);
    system.updateSpeed = stepSeconds;
    system.minLifeTime = system.maxLifeTime = infiniteLifetime;
    system.emitRate = 0;
    system.manualEmitCount = capacity;
    system.start();
    systems.push(system);
  }
  return systems;
}

function initialState({ width, count }: Workload): Float32Array<ArrayBuffer> {
  const slow = new Color3(...slowColour);
  const fast = new Color3(...fastColour);
  const scale = spriteScale(width);
  const state = new Float32Array(count * floatsPerParticle);
  for (let start = 0; start < state.length; start += floatsPerParticle) {
    const { x, y, velocityX, velocityY } = nextParticle();
    const { r, g, b } = Color3.Lerp(slow, fast, Math.hypot(velocityX, velocityY) / fastSpeed);
    state.set([x, y], start + offsets.position);
    state[start + offsets.size] = 1;
    state.set(scale, start + offsets.scale);
    state[start + offsets.life] = infiniteLifetime;
    state.set([velocityX, velocityY], start + offsets.velocity);
    state.set([r, g, b, 1], start + offsets.colour);
  }
  return state;
}

/** The stock emitter takes positions from one row of a texture, too few to spread millions of particles evenly. */
async function replaceParticles(device: GPUDevice, system: GPUParticleSystem, width: number): Promise<void> {
  const count = system.getCapacity();
  const { _attributesStrideSize, _currentActiveCount, _sourceBuffer } = system as unknown as SystemInternals;
  const buffer = _sourceBuffer.getBuffer();
  if (!buffer || _attributesStrideSize !== floatsPerParticle || _currentActiveCount !== count) {
    fail("Babylon.js's particles are not laid out as expected");
  }
  device.queue.writeBuffer(buffer.underlyingResource as GPUBuffer, 0, initialState({ width, count }));
  await device.queue.onSubmittedWorkDone();
}

async function setUp({ width, count }: Workload): Promise<Peer> {
  const context = new OffscreenContext();
  const engine = await createEngine(context);
  const device = engine._device;
  watchForErrors(device);
  const scene = createScene(engine);
  const systems = startSystems(scene, count);
  const submitFrame = () => {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };

  while (!systems.every((system) => system.isReady())) await setTimeout(10);
  // The first frame emits the particles that are then replaced.
  submitFrame();
  await device.queue.onSubmittedWorkDone();
  for (const system of systems) await replaceParticles(device, system, width);

  return {
    engine: "Babylon.js",
    version: WebGPUEngine.Version,
    device,
    submitFrame,
    target: () => context.getCurrentTexture(),
  };
}

const workload = readArguments();
if (workload.width === 0) usageError("WIDTH must be above 0: Babylon.js draws its particles only as sprites");
ensureHeapSize(heapMebibytes);
succeed(await measure(await setUp(workload), workload));
