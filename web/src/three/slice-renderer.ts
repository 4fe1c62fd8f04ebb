import type * as THREE from "three/webgpu";
import { MoteError, type Engine, type ViewOptions } from "../index.ts";
import { viewsOf } from "./cameras.ts";
import type { DepthRange } from "./draw-order.ts";
import { environmentOf } from "./environment.ts";
import { FramebufferCopies } from "./framebuffer.ts";
import type { Attachments, TransparentPass } from "./internals.ts";
import type { LoadedParticles } from "./particles.ts";

/** What is drawn in one interruption of three.js's pass. */
export interface SliceDraw {
  particles: LoadedParticles[];
  depthRange: DepthRange;
  /** Whether the depth is kept for `collide_depth`. */
  collides: boolean;
  /** Of its render. */
  isLast: boolean;
}

/** Draws an engine's particles into three.js's attachments, in a submit of its own. */
export class SliceRenderer {
  readonly #renderer: THREE.WebGPURenderer;
  readonly #engine: Engine;
  readonly #framebuffer: FramebufferCopies;
  #visible = new Set<LoadedParticles>();

  constructor(renderer: THREE.WebGPURenderer, engine: Engine, device: GPUDevice) {
    this.#renderer = renderer;
    this.#engine = engine;
    this.#framebuffer = new FramebufferCopies(device);
  }

  submit(
    source: TransparentPass,
    attachments: Attachments,
    { particles, depthRange, collides, isLast }: SliceDraw,
  ): void {
    const { color, depthStencil } = attachments;
    if (depthStencil?.depthStoreOp === "discard")
      throw new MoteError("particles need a render target that stores its multisampled depth");
    const { background, backgroundNode } = source.scene;
    const coversLight = isLast && !background && !backgroundNode && this.#renderer.getClearAlpha() < 1;
    this.#showOnly(particles);
    this.#engine.runtime.submit((encoder) => {
      const options = this.#describeViews(encoder, source, attachments, particles);
      if (collides && options[0]?.depth) this.#engine.collideWith(encoder, options[0]);
      const views = options.map((each) => this.#engine.prepare(encoder, { ...each, depthRange }));
      const resolveTarget = coversLight ? color.resolveTarget : undefined;
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: color.view, resolveTarget, loadOp: "load", storeOp: "store" }],
        depthStencilAttachment: depthStencil,
      });
      for (const view of views) view.draw(pass);
      pass.end();
      if (coversLight) this.#framebuffer.coverLight(encoder, attachments);
    });
  }

  #showOnly(particles: LoadedParticles[]): void {
    const visible = new Set(particles);
    for (const each of this.#visible) if (!visible.has(each) && each.instance.exists) each.instance.visible = false;
    for (const { instance } of visible) if (!instance.visible) instance.visible = true;
    this.#visible = visible;
  }

  #describeViews(
    encoder: GPUCommandEncoder,
    { scene, camera, lights }: TransparentPass,
    attachments: Attachments,
    particles: LoadedParticles[],
  ): ViewOptions[] {
    const { resolved, sampleCount, depth } = attachments;
    const { width, height, format } = resolved.texture;
    const pixelRatio = this.#renderer.getPixelRatio();
    const refracts = particles.some(({ instance }) => instance.effect.needs.color);
    const common = {
      ...environmentOf(scene, lights, particles),
      target: { width, height, format, sampleCount },
      depth,
      reversedDepth: camera.reversedDepth,
      pixelRatio,
      color: refracts ? this.#framebuffer.copy(encoder, resolved) : undefined,
    };
    return viewsOf(camera, attachments, pixelRatio).map((each) => ({ ...common, ...each }));
  }
}
