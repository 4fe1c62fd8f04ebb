// A host's own textures.

const textureBinding = 4;
const views = new WeakMap<GPUTexture, GPUTextureView>();

export const isBindable = (texture: GPUTexture): boolean => (texture.usage & textureBinding) !== 0;

/** Always the same object, by which the library knows it again. */
export function viewOf(texture: GPUTexture): GPUTextureView {
  const aspect = texture.format.startsWith("depth") ? "depth-only" : "all";
  const view = views.get(texture) ?? texture.createView({ aspect, dimension: "2d", arrayLayerCount: 1 });
  views.set(texture, view);
  return view;
}

/** Why a draw cannot sample it, if so. */
export function problemWith(texture: GPUTexture): string | undefined {
  if (!isBindable(texture)) return "its usage lacks TEXTURE_BINDING";
  if (texture.sampleCount !== 1) return "its sampleCount is not 1";
  if (texture.dimension !== "2d") return "its dimension is not 2d";
  return /int$|^stencil/.test(texture.format) ? `its format is ${texture.format}, which holds integers` : undefined;
}
