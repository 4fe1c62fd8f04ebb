import type * as THREE from "three/webgpu";
import { Engine, MoteError } from "../index.ts";
import { byRenderOrder, slice } from "./draw-order.ts";
import { SliceRenderer } from "./slice-renderer.ts";
import { EffectCache } from "./effect-cache.ts";
import { guarded } from "./errors.ts";
import { deviceOf, takeOverTransparents, type RenderItem, type TransparentPass } from "./internals.ts";
import type { LoadedParticles, Particles } from "./particles.ts";
import { Simulation } from "./simulation.ts";

const isParticles = (object: THREE.Object3D): object is Particles => "isParticles" in object;
const othersIn = (items: RenderItem[]) => items.filter(({ object }) => !isParticles(object));
const particlesIn = (items: RenderItem[]): LoadedParticles[] =>
  items.flatMap(({ object }) => (isParticles(object) && object.isDrawable() ? [object] : []));

const renderers = new WeakMap<object, ParticleRenderer>();

/** The engine of one three.js renderer, which it draws among the transparent objects. */
export class ParticleRenderer {
  readonly effects: EffectCache;
  #started: { simulation: Simulation; sliceRenderer: SliceRenderer } | undefined;

  private constructor(renderer: THREE.WebGPURenderer) {
    this.effects = new EffectCache(this.#start(renderer));
  }

  static of(renderer: object): ParticleRenderer {
    const found = renderers.get(renderer) ?? new ParticleRenderer(renderer as THREE.WebGPURenderer);
    renderers.set(renderer, found);
    return found;
  }

  async #start(renderer: THREE.WebGPURenderer): Promise<Engine> {
    if (!("isWebGPURenderer" in (renderer as object)))
      throw new MoteError('particles need a WebGPURenderer, from "three/webgpu"');
    takeOverTransparents(renderer, (pass) => this.#render(pass));
    await renderer.init();
    const device = deviceOf(renderer);
    if (!device) throw new MoteError("particles need WebGPU, and this renderer is using WebGL");
    if (renderer.logarithmicDepthBuffer)
      throw new MoteError("particles cannot use logarithmicDepthBuffer; use reversedDepthBuffer");
    const engine = await Engine.create({ device });
    this.#started = {
      simulation: new Simulation(renderer, engine),
      sliceRenderer: new SliceRenderer(renderer, engine, device),
    };
    void device.lost.then(() => engine.dispose());
    return engine;
  }

  #render(pass: TransparentPass): void {
    const all = particlesIn(pass.items);
    const attachments = all.length > 0 ? pass.attachments() : undefined;
    if (!attachments || !this.#started) {
      pass.draw(othersIn(pass.items));
      return;
    }
    const { simulation, sliceRenderer } = this.#started;
    guarded(() => simulation.include(all));
    let collides = all.some(({ instance }) => instance.effect.needs.depth);
    for (const run of byRenderOrder(pass.items)) {
      const particles = particlesIn(run);
      const { slices, after } = slice(othersIn(run), particles, pass.camera);
      for (const { before, depthRange } of slices) {
        const isLast = particles.at(-1) === all.at(-1) && depthRange[0] === -Infinity;
        pass.draw(before);
        pass.interrupt(() =>
          guarded(() => sliceRenderer.submit(pass, attachments, { particles, depthRange, collides, isLast })),
        );
        collides = false;
      }
      pass.draw(after);
    }
  }
}
