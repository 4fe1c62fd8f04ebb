// A game's renderer with nothing of its own to draw: it clears its attachments, and has mote draw in a pass over them.
import type { Engine } from "mote-particles";
import type { Scene } from "./mote-scenes.ts";
import { stepSeconds, view } from "./scene.ts";

export class Host {
  readonly target: GPUTexture;
  readonly #depth: GPUTexture;
  readonly #device: GPUDevice;
  readonly #engine: Engine;
  readonly #camera: Scene["camera"];
  readonly #clearPass: GPURenderPassDescriptor;
  readonly #particlePass: GPURenderPassDescriptor;

  constructor(device: GPUDevice, engine: Engine, camera: Scene["camera"]) {
    this.#device = device;
    this.#engine = engine;
    this.#camera = camera;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.target = device.createTexture({ size: view, format: "rgba16float", usage: usage | GPUTextureUsage.COPY_SRC });
    this.#depth = device.createTexture({ size: view, format: "depth32float", usage });
    this.#clearPass = this.#describePass("clear");
    this.#particlePass = this.#describePass("load");
  }

  /** Submits one step and one draw, without waiting for them. */
  submitFrame(): void {
    const encoder = this.#device.createCommandEncoder();
    encoder.beginRenderPass(this.#clearPass).end();
    this.#engine.update(encoder, stepSeconds, { viewport: [view.width, view.height] });
    const particles = this.#engine.prepare(encoder, { ...this.#camera, target: this.target, depth: this.#depth });
    const pass = encoder.beginRenderPass(this.#particlePass);
    particles.draw(pass);
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
    this.#engine.submitted();
  }

  #describePass(loadOp: GPULoadOp): GPURenderPassDescriptor {
    return {
      colorAttachments: [{ view: this.target.createView(), loadOp, storeOp: "store" }],
      depthStencilAttachment: {
        view: this.#depth.createView(),
        depthClearValue: 1,
        depthLoadOp: loadOp,
        depthStoreOp: "store",
      },
    };
  }
}
