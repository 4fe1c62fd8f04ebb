// The page of three-host.ts: a small lit scene at 1920×1080, with gallery effects as `Particles`.
import { Particles } from "mote-particles/three";
import * as THREE from "three/webgpu";

export interface Case {
  /** Of the gallery; or none, to time the scene alone. */
  effect: string;
  copies: number;
  antialias: boolean;
  /** A transparent pane among the particles. */
  glass: boolean;
}

const warmUpSeconds = 4;
const timedFrames = 500;
const maxFramesInFlight = 16;

function createScene(glass: boolean): THREE.Scene {
  const ground = new THREE.Mesh(
    new THREE.BoxGeometry(60, 0.1, 60),
    new THREE.MeshStandardMaterial({ color: 0x556655 }),
  );
  ground.position.y = -0.06;
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.3, 0.1, 200, 32), new THREE.MeshStandardMaterial());
  knot.position.set(0.8, 0.6, -0.2);
  const sun = new THREE.DirectionalLight(0xffffff, 1);
  sun.position.set(-2, 3, 2);
  const scene = new THREE.Scene().add(ground, knot, sun, new THREE.AmbientLight(0x8090ff, 0.4));
  scene.background = new THREE.Color(0x101420);
  const material = new THREE.MeshStandardMaterial({ color: 0x40a0ff, transparent: true, opacity: 0.5 });
  if (glass) scene.add(new THREE.Mesh(new THREE.PlaneGeometry(1.2, 1.2).translate(-0.6, 0.6, 0), material));
  return scene;
}

export async function measure({ effect, copies, antialias, glass }: Case) {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("there is no WebGPU adapter");
  const device = await adapter.requestDevice();
  const renderer = new THREE.WebGPURenderer({ device, antialias });
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.setSize(1920, 1080);
  document.body.append(renderer.domElement);
  await renderer.init();

  const scene = createScene(glass);
  const side = Math.ceil(Math.sqrt(copies));
  const all = Array.from({ length: effect ? copies : 0 }, (_, index) =>
    new Particles(renderer, `effects/${effect}.toml`)
      .translateX(2 * (index % side) - side + 1)
      .translateZ(-2 * Math.floor(index / side)),
  );
  for (const each of all) scene.add(each);
  await Promise.all(all.map(({ ready }) => ready));
  const { eye = [0, 1.2, 3.4], target = [0, 0.66, 0], fov = 36 } = all[0]?.instance?.camera() ?? {};
  const camera = new THREE.PerspectiveCamera(fov, 16 / 9);
  camera.position.fromArray(eye).multiplyScalar(Math.sqrt(side));
  camera.lookAt(new THREE.Vector3().fromArray(target));

  const inFlight: Promise<unknown>[] = [];
  /** Gives its time on the main thread. */
  async function frame(): Promise<number> {
    if (inFlight.length === maxFramesInFlight) await inFlight.shift();
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    renderer.render(scene, camera);
    inFlight.push(device.queue.onSubmittedWorkDone());
    return performance.now() - began;
  }
  for (const end = performance.now() + 1000 * warmUpSeconds; performance.now() < end;) await frame();
  const began = performance.now();
  let mainThread = 0;
  for (let count = 0; count < timedFrames; count++) mainThread += await frame();
  const perFrame = (milliseconds: number) => Number((milliseconds / timedFrames).toFixed(2));
  return {
    adapter: device.adapterInfo.vendor,
    mainThreadMilliseconds: perFrame(mainThread),
    frameMilliseconds: perFrame(performance.now() - began),
    picture: renderer.domElement.toDataURL(),
  };
}

Object.assign(globalThis, { measure });
