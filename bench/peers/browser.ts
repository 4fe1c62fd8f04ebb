// Minimal browser shims. The engines look for them at load time, so this must be imported first.
import { create, globals } from "webgpu";
import { fail } from "./exit.ts";
import { view } from "./scene.ts";

const animationCallbacks: FrameRequestCallback[] = [];

Object.assign(globalThis, globals, {
  self: globalThis,
  requestAnimationFrame: (callback: FrameRequestCallback) => animationCallbacks.push(callback),
  cancelAnimationFrame() {},
});
Object.defineProperty(globalThis, "navigator", { value: { gpu: create(["backend=vulkan"]), userAgent: "node" } });

// Standard output is for the result alone.
console.log = console.info = console.warn;
// Both engines catch pipeline errors in error scopes of their own, and only log them.
console.error = fail;

export function runAnimationCallbacks(): void {
  for (const callback of animationCallbacks.splice(0)) callback(performance.now());
}

/** Dawn's GPUSupportedFeatures lacks `forEach`, and its prototype is reachable only through an instance. */
export function polyfillForEach(features: GPUSupportedFeatures): void {
  const prototype = Object.getPrototypeOf(features) as Partial<Pick<ReadonlySet<string>, "forEach">>;
  prototype.forEach ??= function (this: ReadonlySet<string>, visit) {
    for (const name of this) visit(name, name, this);
  };
}

/** A canvas's context whose swap chain is one offscreen texture. */
export class OffscreenContext {
  #configuration?: GPUCanvasConfiguration;
  #texture?: GPUTexture;

  configure(configuration: GPUCanvasConfiguration): void {
    this.#configuration = configuration;
  }

  getCurrentTexture(): GPUTexture {
    const {
      device,
      format,
      usage = GPUTextureUsage.RENDER_ATTACHMENT,
    } = this.#configuration ?? fail("the canvas is not configured");
    return (this.#texture ??= device.createTexture({ size: view, format, usage }));
  }
}

export function createCanvas(context: OffscreenContext): HTMLCanvasElement {
  const canvas = {
    ...view,
    clientWidth: view.width,
    clientHeight: view.height,
    style: {},
    getContext: () => context,
    getBoundingClientRect: () => ({ left: 0, top: 0, ...view }),
    addEventListener() {},
    removeEventListener() {},
    setAttribute() {},
  };
  return canvas as unknown as HTMLCanvasElement;
}
