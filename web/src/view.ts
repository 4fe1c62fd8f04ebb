import type { Structs } from "../generated/layouts.ts";
import { checkLength, maskOf, vectorOf } from "./numbers.ts";
import { MoteError } from "./problems.ts";
import { describeFog, describeLight, type Fog, type Lens, type Light, type RangeFog } from "./scene.ts";
import { isBindable, problemWith, viewOf } from "./textures.ts";
import type { Given } from "./wasm/structs.ts";

export interface ViewOptions {
  /** From world space to the camera's: 16 numbers, column-major. */
  view: ArrayLike<number>;
  /** With depth from 0, near, to 1, far. */
  projection: ArrayLike<number>;
  /** Or from 1, near, to 0, far. */
  reversedDepth?: boolean;
  /** For draws that are `lit`: the way that it shines, and linear colours. */
  light?: { direction: ArrayLike<number>; color: ArrayLike<number>; ambient: ArrayLike<number> };
  /** The colour attachment of the pass that will be drawn in. Only its size, format and sample count are used. */
  target: Pick<GPUTexture, "width" | "height" | "format"> & { sampleCount?: number };
  /** That pass's depth attachment, with your scene in it. If it can be bound as a texture, drawing is exact and faster, and edges can be soft. */
  depth?: GPUTexture;
  /** Pixels along a CSS pixel. */
  pixelRatio?: number;
  /** Below 1, only about this share of the particles are drawn, brighter. */
  drawnShare?: number;
  /**
   * The part of the target that the view covers, as for split screen: x, y, width and height, in pixels from the top
   * left. `draw` sets the pass's viewport and scissor rectangle to this, and then back to the whole target.
   */
  viewport?: readonly [x: number, y: number, width: number, height: number];
  /** The culling mask: it draws the instances that have any of these bits. By default all. */
  layers?: number;
  /**
   * It draws only the particles whose centres are from the first distance up to, but not including, the second, along
   * the camera's axis. Draw a far view, your glass, and then a near view.
   */
  depthRange?: readonly [near: number, far: number];
  /** Point and spot lights, which add to `light`. At most 128. */
  lights?: readonly Light[];
  /** The first view that has fog, an aperture or a shutter compiles shaders for it. */
  fog?: Fog | RangeFog;
  lens?: Lens;
  /** `view` as it was `lens.shutter` seconds ago, so that the camera's own motion blurs particles too. */
  earlierView?: ArrayLike<number>;
  /**
   * A copy of your scene's finished colour, of the target's size, with one sample and in a filterable format. Draws with
   * `blend = "distort"`, and liquids, refract it.
   */
  color?: GPUTexture;
  /**
   * An rgba16float texture with STORAGE_BINDING usage, of the target's size. `prepare` fills it with what particles do
   * to the surfaces in `depth`: in rgb the light that they emit onto them, and in alpha the fraction of `light` that
   * their shadows let through.
   */
  sceneLight?: GPUTexture;
}

/** All of a view that its pipelines depend on. */
export type ViewFormats = Pick<ViewOptions, "target" | "depth" | "reversedDepth">;

/** Good until the next `update` or `submitted`. */
export interface View {
  /** Opaque particles write depth. Changes its pipeline and bind group 0. */
  draw(pass: GPURenderPassEncoder): void;
}

type ViewDesc = Given<Structs["MoteViewDesc"]>;

export function describeFormats({ target, depth, reversedDepth }: ViewFormats): ViewDesc {
  if ([target, depth].some((each) => each instanceof GPUTextureView))
    throw new MoteError("the target and the depth are textures, not views");
  if (typeof (target as Partial<GPUTexture> | undefined)?.format !== "string")
    throw new MoteError("target must be a texture, or { width, height, format }");
  if (/int$|snorm$|^depth|^stencil|ufloat$(?<!rg11b10ufloat)/.test(target.format))
    throw new MoteError(`target.format is ${target.format}, which cannot be blended into`);
  if (depth && (depth.width !== target.width || depth.height !== target.height))
    throw new MoteError("the depth and the target differ in size");
  const samples = target.sampleCount ?? depth?.sampleCount;
  if (depth && depth.sampleCount !== samples)
    throw new MoteError(`depth.sampleCount is ${depth.sampleCount}, but target.sampleCount is ${String(samples)}`);
  if (depth && !depth.format.startsWith("depth"))
    throw new MoteError(`depth.format is ${depth.format}, which has no depth`);
  return {
    reversedDepth,
    width: target.width,
    height: target.height,
    colorFormat: target.format,
    samples,
    depthFormat: depth?.format,
    depth: depth && isBindable(depth) ? viewOf(depth) : undefined,
  };
}

/** A browser reports a texture that cannot be bound only later, and without its name. */
function describeTextures({ target, color, sceneLight }: ViewOptions): ViewDesc {
  const storageBinding = 8;
  for (const [name, texture] of Object.entries({ color, sceneLight })) {
    if (texture && (texture.width !== target.width || texture.height !== target.height))
      throw new MoteError(`${name} must be a texture of the target's size`);
  }
  const problem = color && problemWith(color);
  if (problem) throw new MoteError(`color cannot be sampled: ${problem}`);
  if (sceneLight && (sceneLight.format !== "rgba16float" || (sceneLight.usage & storageBinding) === 0))
    throw new MoteError("sceneLight must be rgba16float, with STORAGE_BINDING usage");
  return { color: color && viewOf(color), sceneLight: sceneLight && viewOf(sceneLight) };
}

export function describeView(options: ViewOptions): ViewDesc {
  const { view, projection, light, pixelRatio, drawnShare, viewport, layers = -1, depthRange } = options;
  const { lights, fog, lens, earlierView } = options;
  checkLength(view, 16, "view");
  if (earlierView) checkLength(earlierView, 16, "earlierView");
  checkLength(projection, 16, "projection");
  if (depthRange) checkLength(depthRange, 2, "depthRange");
  if (viewport) checkLength(viewport, 4, "viewport");
  if (viewport?.some((number) => number !== number >>> 0))
    throw new MoteError("viewport must be in whole pixels, from 0");
  const [x, y, width, height] = viewport ?? [];
  return {
    ...describeFormats(options),
    ...describeTextures(options),
    viewFromWorld: view,
    clipFromView: projection,
    lightDirection: vectorOf(light?.direction, "light.direction"),
    lightColor: vectorOf(light?.color, "light.color"),
    ambient: vectorOf(light?.ambient, "light.ambient"),
    pixelRatio,
    drawnShare,
    hasViewport: viewport !== undefined,
    viewport: { x, y, width, height },
    hasLayers: true,
    layers: maskOf(layers),
    hasDepthRange: depthRange !== undefined,
    depthRange,
    lights: lights?.map(describeLight),
    fog: fog && describeFog(fog),
    lens,
    earlierViewFromWorld: earlierView,
  };
}
