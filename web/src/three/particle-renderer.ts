// The engine of one three.js renderer: it updates it once a frame, and draws it among the transparent objects.
import type * as THREE from "three/webgpu";
import { Engine, MoteError, type Instance, type ViewOptions } from "../index.ts";
import { viewsOf } from "./cameras.ts";
import { byRenderOrder, slice, type DepthRange } from "./draw-order.ts";
import { EffectCache } from "./effect-cache.ts";
import { environmentOf } from "./environment.ts";
import { Framebuffer } from "./framebuffer.ts";
import {
  deviceOf,
  takeOverTransparents,
  type Attachments,
  type RenderItem,
  type TransparentPass,
} from "./internals.ts";
import type { Particles } from "./particles.ts";

/** A `Particles` that has loaded. */
type Live = Particles & { instance: Instance };

const isParticles = ({ object }: RenderItem) => "isParticles" in object;
const renderers = new WeakMap<object, ParticleRenderer>();

export class ParticleRenderer {
  readonly engine: Promise<Engine>;
  readonly effects: EffectCache;

  readonly #renderer: THREE.WebGPURenderer;
  #started: { engine: Engine; framebuffer: Framebuffer } | undefined;
  /** Those that the latest update advanced, those rendered since, and those whose instances a view would draw. */
  #running = new Set<Live>();
  #rendered = new Set<Live>();
  #visible = new Set<Live>();
  #lastUpdate: { frame: number; time: number } | undefined;
  #lastError = "";

  private constructor(renderer: THREE.WebGPURenderer) {
    this.#renderer = renderer;
    this.engine = this.#start();
    this.effects = new EffectCache(this.engine);
  }

  static of(renderer: object): ParticleRenderer {
    const found = renderers.get(renderer) ?? new ParticleRenderer(renderer as THREE.WebGPURenderer);
    renderers.set(renderer, found);
    return found;
  }

  async #start(): Promise<Engine> {
    const renderer = this.#renderer;
    if (!("isWebGPURenderer" in (renderer as object)))
      throw new MoteError('particles need a WebGPURenderer, from "three/webgpu"');
    takeOverTransparents(renderer, (pass) => this.#render(pass));
    await renderer.init();
    const device = deviceOf(renderer);
    if (!device) throw new MoteError("particles need WebGPU, and this renderer is using WebGL");
    if (renderer.logarithmicDepthBuffer)
      throw new MoteError("particles cannot use logarithmicDepthBuffer; use reversedDepthBuffer");
    const engine = await Engine.create({ device });
    this.#started = { engine, framebuffer: new Framebuffer(device) };
    void device.lost.then(() => {
      this.#started = undefined;
      engine.dispose();
    });
    return engine;
  }

  #render(pass: TransparentPass): void {
    const liveIn = (items: RenderItem[]) =>
      items.flatMap((item) =>
        isParticles(item) && (item.object as Particles).isDrawable ? (item.object as Live) : [],
      );
    const othersIn = (items: RenderItem[]) => items.filter((item) => !isParticles(item));
    const all = liveIn(pass.items);
    const attachments = all.length > 0 ? pass.attachments() : undefined;
    if (!attachments) {
      pass.draw(othersIn(pass.items));
      return;
    }
    this.#guarded(() => this.#update(all));
    const runs = byRenderOrder(pass.items).map((run) => ({ particles: liveIn(run), others: othersIn(run) }));
    const lastRun = runs.findLast(({ particles }) => particles.length > 0);
    let mayCollide = true;
    for (const run of runs) {
      const { particles, others } = run;
      if (particles.length === 0) {
        pass.draw(others);
        continue;
      }
      // Bounds cost the GPU a little, so they are asked for only if there is something to sort against.
      const bounds = others.length > 0 ? particles.map(({ instance }) => instance.bounds) : [];
      const known = bounds.filter((each) => each !== undefined);
      const { slices, after } = slice(others, known.length > 0 ? known : undefined, pass.camera);
      for (const each of slices) {
        const collides = mayCollide && all.some(({ instance }) => instance.effect.needs.depth);
        const isLast = run === lastRun && each === slices.at(-1);
        pass.draw(each.before);
        pass.interrupt(() =>
          this.#guarded(() => this.#draw(pass, attachments, particles, each.depthRange, { collides, isLast })),
        );
        mayCollide = false;
      }
      pass.draw(after);
    }
  }

  /** An exception would leave three.js in the middle of its frame. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (String(error) !== this.#lastError) reportError(error);
      this.#lastError = String(error);
    }
  }

  /** Once a frame. Other scenes may be rendered later in it, so what was rendered in the last frame runs too. */
  #update(particles: Live[]): void {
    const now = { frame: this.#renderer.info.frame, time: performance.now() };
    const { engine } = this.#started ?? {};
    if (engine && now.frame !== this.#lastUpdate?.frame) {
      const present = new Set(particles);
      const running = new Set([...this.#rendered, ...present].filter(({ isDrawable }) => isDrawable));
      const wasAnyRunning = [...running].some((each) => this.#running.has(each));
      for (const each of this.#running) if (!running.has(each)) each.suspend();
      for (const each of running) {
        if (!present.has(each)) each.updateWorldMatrix(true, false);
        this.#guarded(() => each.advance(this.#running.has(each)));
      }
      const seconds = wasAnyRunning ? (now.time - (this.#lastUpdate ?? now).time) / 1000 : 0;
      [this.#running, this.#rendered, this.#lastUpdate] = [running, new Set(), now];
      const { width, height } = this.#renderer.domElement;
      const ratio = this.#renderer.getPixelRatio();
      engine.runtime.submit((encoder) =>
        engine.update(encoder, seconds, { viewport: [width / ratio, height / ratio] }),
      );
    }
    for (const each of particles) this.#rendered.add(each);
  }

  #showOnly(particles: Live[]): void {
    const visible = new Set(particles);
    for (const each of this.#visible) if (!visible.has(each) && each.instance.exists) each.instance.visible = false;
    for (const { instance } of visible) if (!instance.visible) instance.visible = true;
    this.#visible = visible;
  }

  #draw(
    { scene, camera, lights }: TransparentPass,
    attachments: Attachments,
    particles: Live[],
    depthRange: DepthRange,
    { collides, isLast }: { collides: boolean; isLast: boolean },
  ): void {
    if (!this.#started) return;
    const { engine, framebuffer } = this.#started;
    const { color, resolved, sampleCount, depth, depthStencil } = attachments;
    if (depthStencil?.depthStoreOp === "discard")
      throw new MoteError("particles need a render target that stores its multisampled colour and depth");
    const { width, height, format } = resolved.texture;
    const pixelRatio = this.#renderer.getPixelRatio();
    const coversLight = isLast && !scene.background && !scene.backgroundNode && this.#renderer.getClearAlpha() < 1;
    this.#showOnly(particles);
    engine.runtime.submit((encoder) => {
      const refracts = particles.some(({ instance }) => instance.effect.needs.color);
      const common = {
        ...environmentOf(scene, lights, particles),
        target: { width, height, format, sampleCount },
        depth,
        reversedDepth: camera.reversedDepth,
        pixelRatio,
        color: refracts ? framebuffer.copy(encoder, resolved) : undefined,
      };
      const options = viewsOf(camera, attachments, pixelRatio).map((each): ViewOptions => ({ ...common, ...each }));
      if (collides && depth && options[0]) engine.collideWith(encoder, options[0]);
      const views = options.map((each) => engine.prepare(encoder, { ...each, depthRange }));
      const resolveTarget = coversLight ? color.resolveTarget : undefined;
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: color.view, resolveTarget, loadOp: "load", storeOp: "store" }],
        depthStencilAttachment: depthStencil,
      });
      for (const view of views) view.draw(pass);
      pass.end();
      if (coversLight) framebuffer.coverLight(encoder, attachments);
    });
  }
}
