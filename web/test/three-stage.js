// The page of three.test.js. A stage is 160 × 80 pixels, and at z = 0 a unit is 10 of them.
import { Particles } from "mote-particles/three";
import * as TSL from "three/tsl";
import * as THREE from "three/webgpu";

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const sources = new Map();

/** One particle, which stays with its object. */
function square(draw = 'blend = "alpha"', keys = "") {
  const text = `params = { tint = [1, 0, 0], opacity = 1 }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
space = "local"
${keys}
draw = { shape = "square", size = 2, color = "params.tint", opacity = "params.opacity", ${draw} }`;
  if (!sources.has(text)) sources.set(text, { text });
  return sources.get(text);
}

class Stage {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(2 * Math.atan(0.4)), 2, 1, 50);
  render = () => this.renderer.render(this.scene, this.camera);
  runManual = () => import("./manual.js");

  constructor(options) {
    this.renderer = new THREE.WebGPURenderer({ device, ...options });
    this.renderer.setSize(160, 80);
    this.camera.position.z = 10;
    this.clear();
    document.body.replaceChildren(this.renderer.domElement);
    let isBusy = false;
    // A software adapter would fall ever further behind.
    this.renderer.setAnimationLoop(() => {
      if (isBusy) return;
      isBusy = true;
      this.render();
      device.queue.onSubmittedWorkDone().then(() => (isBusy = false));
    });
  }

  clear() {
    for (const child of [...this.scene.children]) child.removeFromParent().dispose?.();
    this.scene.background = new THREE.Color(0, 0, 0);
    this.scene.fog = null;
    document.body.style.background = "black";
  }

  add(object, ...position) {
    object.position.set(...position);
    this.scene.add(object);
    return object;
  }

  particles(source, options, ...position) {
    return this.add(new Particles(this.renderer, source, options), ...position);
  }

  plane(material, ...position) {
    const made = material.isMaterial ? material : new THREE.MeshBasicMaterial(material);
    return this.add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), made), ...position);
  }
}

function newStage(options) {
  globalThis.stage?.renderer.setAnimationLoop(null);
  return (globalThis.stage = new Stage(options));
}

Object.assign(globalThis, { THREE, TSL, Particles, square, newStage });
