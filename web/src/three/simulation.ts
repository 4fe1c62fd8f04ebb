import * as THREE from "three/webgpu";
import type { Engine } from "../index.ts";
import { guarded } from "./errors.ts";
import type { LoadedParticles } from "./particles.ts";

/** Updates an engine once a frame, with the objects that are being rendered. */
export class Simulation {
  readonly #renderer: THREE.WebGPURenderer;
  readonly #engine: Engine;
  /** Those that the latest update advanced, and those that have been rendered since. */
  #running = new Set<LoadedParticles>();
  #rendered = new Set<LoadedParticles>();
  #lastFrame: number | undefined;
  #lastTime = 0;

  constructor(renderer: THREE.WebGPURenderer, engine: Engine) {
    this.#renderer = renderer;
    this.#engine = engine;
  }

  /** Call it with those of each render. */
  include(particles: LoadedParticles[]): void {
    if (this.#renderer.info.frame !== this.#lastFrame) this.#update(new Set(particles));
    for (const each of particles) this.#rendered.add(each);
  }

  #update(present: Set<LoadedParticles>): void {
    // Other scenes may be rendered later in this frame, so what was rendered in the last one runs too.
    for (const each of this.#rendered) if (!present.has(each)) each.updateWorldMatrix(true, false);
    const running = new Set([...this.#rendered, ...present].filter((each) => each.isDrawable()));
    const before = this.#running;
    const now = performance.now();
    const seconds = [...running].some((each) => before.has(each)) ? (now - this.#lastTime) / 1000 : 0;
    this.#running = running;
    this.#rendered = new Set();
    this.#lastFrame = this.#renderer.info.frame;
    this.#lastTime = now;

    for (const each of before) if (!running.has(each) && each.instance.exists) each.instance.pause();
    for (const each of running) guarded(() => each.advance(before.has(each)));
    const { x, y } = this.#renderer.getSize(new THREE.Vector2());
    this.#engine.runtime.submit((encoder) => this.#engine.update(encoder, seconds, { viewport: [x, y] }));
  }
}
