// The work that reads a pass's own colour.
import coverLight from "./cover-light.wgsl";
import type { Attachments } from "./internals.ts";

const copyDestination = 2;
const textureBinding = 4;
const fragmentStage = 2;
const alphaOnly = 8;
// Enough for a mirror or a minimap beside the main view.
const maxCopies = 3;

export class FramebufferCopies {
  readonly #device: GPUDevice;
  /** The most recently used last. */
  readonly #copies: GPUTexture[] = [];
  readonly #pipelines = new Map<string, GPURenderPipeline>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  copy(encoder: GPUCommandEncoder, { texture, layer }: Attachments["resolved"]): GPUTexture {
    const { width, height, format } = texture;
    const at = this.#copies.findIndex(
      (each) => each.width === width && each.height === height && each.format === format,
    );
    const [known] = at < 0 ? [] : this.#copies.splice(at, 1);
    const copy =
      known ?? this.#device.createTexture({ size: [width, height], format, usage: copyDestination | textureBinding });
    if (this.#copies.push(copy) > maxCopies) this.#copies.shift()?.destroy();
    encoder.copyTextureToTexture({ texture, origin: [0, 0, layer] }, { texture: copy }, [width, height]);
    return copy;
  }

  /** Additive light has no alpha, and three.js's output pass divides by alpha. Over a clear background it would vanish. */
  coverLight(encoder: GPUCommandEncoder, { color, resolved, sampleCount }: Attachments): void {
    const copy = this.copy(encoder, resolved);
    const pipeline = this.#pipeline(copy.format, sampleCount);
    const entries = [{ binding: 0, resource: copy.createView() }];
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color.view, loadOp: "load", storeOp: "store" }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
  }

  #pipeline(format: GPUTextureFormat, count: number): GPURenderPipeline {
    const key = `${format} ${count}`;
    const known = this.#pipelines.get(key);
    if (known) return known;
    const device = this.#device;
    const module = device.createShaderModule({ code: coverLight });
    const layout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: fragmentStage, texture: { sampleType: "unfilterable-float" } }],
    });
    const blend = { color: {}, alpha: { operation: "max", srcFactor: "one", dstFactor: "one" } } as const;
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module },
      fragment: { module, targets: [{ format, blend, writeMask: alphaOnly }] },
      multisample: { count },
    });
    this.#pipelines.set(key, pipeline);
    return pipeline;
  }
}
