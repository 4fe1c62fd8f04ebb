// All that touches three.js's private API. It is tested against r182 and r188.
import type { BufferGeometry, Camera, Light, Object3D, Scene, Texture, Vector4, WebGPURenderer } from "three/webgpu";

export interface RenderItem {
  object: Object3D;
  geometry: BufferGeometry;
  groupOrder: number;
  renderOrder: number;
}

/** What the current render pass draws into. */
export interface Attachments {
  /** The pass's colour attachment, which under MSAA has a resolve target. */
  color: Pick<GPURenderPassColorAttachment, "view" | "resolveTarget">;
  /** The texture that has the pass's colour with one sample, and its array layer. */
  resolved: { texture: GPUTexture; layer: number };
  sampleCount: number;
  depth: GPUTexture | undefined;
  depthStencil: GPURenderPassDepthStencilAttachment | undefined;
  viewport: Vector4;
  scissor: Vector4 | undefined;
}

/** One `render` call, when it comes to its transparent objects. */
export interface TransparentPass {
  /** In the order of drawing. */
  items: RenderItem[];
  scene: Scene;
  camera: Camera;
  lights: Light[];
  draw(items: RenderItem[]): void;
  /** Undefined if it is no ordinary colour pass: a shadow map, say, or the recording of a bundle. */
  attachments(): Attachments | undefined;
  /** Submits what has been drawn, and after `work` begins a pass that carries on from there. */
  interrupt(work: () => void): void;
}

interface RenderContext {
  textures: Texture[] | null;
  depthTexture: Texture | null;
  depth: boolean;
  stencil: boolean;
  activeCubeFace: number;
  activeMipmapLevel: number;
  viewport: boolean;
  viewportValue: Vector4;
  scissor: boolean;
  scissorValue: Vector4;
}

interface Occlusion {
  lastOcclusionObject?: { occlusionTest?: boolean } | null;
  occlusionQueryIndex: number;
}

interface PassState extends Occlusion {
  encoder: GPUCommandEncoder;
  currentPass?: GPURenderPassEncoder | null;
  descriptor: GPURenderPassDescriptor & { colorAttachments: GPURenderPassColorAttachment[] };
  renderBundles: GPURenderBundle[];
}

interface Backend {
  device?: GPUDevice;
  context: GPUCanvasContext;
  utils: { getSampleCountRenderContext(context: RenderContext): number };
  textureUtils: { getDepthBuffer(depth: boolean, stencil: boolean): GPUTexture };
  get(context: RenderContext): PassState;
  get(texture: Texture): { texture: GPUTexture };
  getOcclusionData?(context: RenderContext): Occlusion;
  updateViewport(context: RenderContext): void;
  updateScissor(context: RenderContext): void;
}

type RenderTransparents = (
  items: RenderItem[],
  doubleSided: RenderItem[],
  camera: Camera,
  scene: Scene,
  lights: { getLights(): Light[] },
) => void;

interface Internals {
  backend: Backend;
  _currentRenderContext: RenderContext;
  _currentRenderBundle: object | null;
  _handleObjectFunction: unknown;
  _renderObjectDirect: unknown;
  _renderTransparents: RenderTransparents;
}

const internalsOf = (renderer: WebGPURenderer) => renderer as unknown as Internals;

/** Undefined if the renderer has fallen back to WebGL. */
export const deviceOf = (renderer: WebGPURenderer): GPUDevice | undefined => internalsOf(renderer).backend.device;

function attachmentsOf(backend: Backend, context: RenderContext): Attachments | undefined {
  const { descriptor, currentPass } = backend.get(context);
  const index = Math.max(context.textures?.findIndex(({ name }) => name === "output") ?? 0, 0);
  const color = descriptor.colorAttachments[index];
  if (!currentPass || !color || context.activeMipmapLevel > 0) return undefined;
  const output = context.textures?.[index];
  const depthBuffer = () =>
    context.depthTexture
      ? backend.get(context.depthTexture).texture
      : backend.textureUtils.getDepthBuffer(context.depth, context.stencil);
  const depth = context.depth ? depthBuffer() : undefined;
  if (depth && depth.depthOrArrayLayers > 1) return undefined;
  const texture = output ? backend.get(output).texture : backend.context.getCurrentTexture();
  return {
    color: { view: color.view, resolveTarget: color.resolveTarget },
    resolved: { texture, layer: context.activeCubeFace },
    sampleCount: backend.utils.getSampleCountRenderContext(context),
    depth,
    depthStencil: descriptor.depthStencilAttachment,
    viewport: context.viewportValue,
    scissor: context.scissor ? context.scissorValue : undefined,
  };
}

function endPass(backend: Backend, context: RenderContext): void {
  const state = backend.get(context);
  const occlusion = backend.getOcclusionData?.(context) ?? state;
  if (occlusion.lastOcclusionObject?.occlusionTest) {
    state.currentPass?.endOcclusionQuery();
    occlusion.occlusionQueryIndex += 1;
    occlusion.lastOcclusionObject = null;
  }
  state.currentPass?.executeBundles(state.renderBundles.splice(0));
  state.currentPass?.end();
  backend.device?.queue.submit([state.encoder.finish()]);

  const { colorAttachments, depthStencilAttachment, timestampWrites } = state.descriptor;
  for (const attachment of colorAttachments) attachment.loadOp = "load";
  if (depthStencilAttachment?.depthLoadOp) depthStencilAttachment.depthLoadOp = "load";
  if (depthStencilAttachment?.stencilLoadOp) depthStencilAttachment.stencilLoadOp = "load";
  if (timestampWrites) timestampWrites.beginningOfPassWriteIndex = undefined;
}

function resumePass(backend: Backend, context: RenderContext): void {
  const state = backend.get(context);
  const encoder = backend.device?.createCommandEncoder();
  // three.js skips calls that would set what it has set before. No value equals NaN.
  Object.assign(state, {
    encoder,
    currentPass: encoder?.beginRenderPass(state.descriptor),
    currentSets: { attributes: {}, bindingGroups: [], pipeline: null, index: null },
    currentStencilRef: NaN,
    currentBlendAlpha: NaN,
  });
  if (context.viewport) backend.updateViewport(context);
  if (context.scissor) backend.updateScissor(context);
}

/** From now on, `render` draws the renderer's transparent objects. */
export function takeOverTransparents(renderer: WebGPURenderer, render: (pass: TransparentPass) => void): void {
  const self = internalsOf(renderer);
  const original = self._renderTransparents.bind(self);
  self._renderTransparents = (items, doubleSided, camera, scene, lightsNode) => {
    const { backend, _currentRenderContext: context } = self;
    const isDrawing = self._handleObjectFunction === self._renderObjectDirect && !self._currentRenderBundle;
    render({
      items,
      scene,
      camera,
      lights: lightsNode.getLights(),
      draw(some) {
        const included = new Set(doubleSided.length > 0 ? some : []);
        const both = doubleSided.filter((item) => included.has(item));
        original(some, both, camera, scene, lightsNode);
      },
      attachments: () => (isDrawing && !scene.overrideMaterial ? attachmentsOf(backend, context) : undefined),
      interrupt(work) {
        endPass(backend, context);
        try {
          work();
        } finally {
          resumePass(backend, context);
        }
      },
    });
  };
}
