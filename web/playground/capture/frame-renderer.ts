import type { Structs } from "../../generated/layouts.ts";
import { sharedGpu } from "../../src/device.ts";
import { Playback } from "../../src/playback.ts";
import { Bundle } from "../../src/source.ts";
import type { Shape } from "../../src/surface.ts";
import { sourceOf, type Project } from "../project/project.ts";

// TypeScript's DOM library lacks these.
declare const GPUTextureUsage: Record<"RENDER_ATTACHMENT" | "COPY_SRC", number>;
declare const GPUBufferUsage: Record<"COPY_DST" | "MAP_READ", number>;
declare const GPUMapMode: Record<"READ", number>;

// Of a copy from a texture, in bytes.
const rowAlignment = 256;

export interface RenderOptions {
  project: Project;
  width: number;
  height: number;
  /** The preview's, in CSS pixels. An effect that is laid out in pixels is scaled to show the same height. */
  viewportHeight: number;
  transparent: boolean;
  /** In place of the effect's. */
  camera?: Structs["MoteCamera"] | undefined;
  signal: AbortSignal;
}

/** Draws an effect at given times and at full quality, with a playback of its own on the preview's device. */
export class FrameRenderer {
  readonly canvas: OffscreenCanvas;
  readonly #context: GPUCanvasContext;
  readonly #playback: Playback;
  readonly #shape: Shape;
  readonly #signal: AbortSignal;

  private constructor(playback: Playback, { width, height, viewportHeight, transparent, signal }: RenderOptions) {
    const pixelRatio = height / viewportHeight;
    this.#shape = { width, height, pixelRatio, viewport: [width / pixelRatio, viewportHeight] };
    this.#playback = playback;
    this.#signal = signal;
    this.canvas = new OffscreenCanvas(width, height);
    this.#context = this.canvas.getContext("webgpu") as unknown as GPUCanvasContext;
    this.#context.configure({
      device: playback.gpu.device,
      format: navigator.gpu.getPreferredCanvasFormat(),
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
      alphaMode: transparent ? "premultiplied" : "opaque",
    });
    playback.transparent = transparent;
    playback.configure({ paused: true, speed: 1, adaptive: false, sharers: 1 });
  }

  /** Calls `work` with a renderer, which lasts until that has ended. */
  static async use<Result>(
    options: RenderOptions,
    work: (renderer: FrameRenderer) => Promise<Result>,
  ): Promise<Result> {
    const { project, signal } = options;
    const playback = await Playback.create(await sharedGpu(), true, undefined);
    // It ends a seek that is under way.
    const stop = () => playback.unload();
    signal.addEventListener("abort", stop);
    try {
      const renderer = new FrameRenderer(playback, options);
      await playback.resume({
        bundle: await Bundle.open(sourceOf(project)),
        params: project.params,
        inputs: new Map(),
      });
      if (options.camera) playback.setCamera(options.camera);
      if (playback.instance?.effect.info.trailSeconds) {
        // Compiling first keeps the frames that are drawn meanwhile out of the trails.
        await renderer.draw(0);
        playback.restart();
      }
      return await work(renderer);
    } finally {
      signal.removeEventListener("abort", stop);
      playback.dispose();
    }
  }

  /** How far the simulation has come. */
  get time(): number {
    return this.#playback.state?.time ?? 0;
  }

  /** Leaves the picture of that time in `canvas`. It is fastest for times that increase. */
  async draw(time: number): Promise<void> {
    const playback = this.#playback;
    this.#signal.throwIfAborted();
    playback.startExactSeek(time);
    await playback.finishSeek(this.#shape);
    for (;;) {
      this.#signal.throwIfAborted();
      if (playback.gpu.loss.aborted) throw new Error("The GPU stopped. Try a smaller size.");
      const target = this.#context.getCurrentTexture();
      if (playback.show({ shape: this.#shape, target, seconds: 0, pointer: undefined, mode: undefined })) return;
      // A frame lacks whatever is still being compiled.
      await playback.gpu.device.queue.onSubmittedWorkDone();
      await playback.engine.runtime.gpu.compiler.settled();
    }
  }

  /** What was just drawn. It is read back here, since Chromium on Vulkan gives a black frame for a WebGPU canvas. */
  async readFrame(): Promise<VideoFrame> {
    const { device } = this.#playback.gpu;
    const texture = this.#context.getCurrentTexture();
    const { width, height } = texture;
    const bytesPerRow = Math.ceil((4 * width) / rowAlignment) * rowAlignment;
    const buffer = device.createBuffer({
      size: bytesPerRow * height,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    try {
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      return new VideoFrame(buffer.getMappedRange(), {
        format: texture.format === "bgra8unorm" ? "BGRX" : "RGBX",
        codedWidth: width,
        codedHeight: height,
        layout: [{ offset: 0, stride: bytesPerRow }],
        timestamp: 0,
      });
    } finally {
      buffer.destroy();
    }
  }
}
