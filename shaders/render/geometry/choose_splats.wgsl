// Which billboards of an expand kernel become splats.
#import "render/geometry/expand.wgsl"
#import "render/splat/count.wgsl"
#extern Primitive

// Fixed point resolves a record within this range of brightness, and one word holds any of its pixels.
const MIN_SPLAT_RADIANCE = 1.0 / 65536.0;
const MAX_SPLAT_RADIANCE = 32.0;

fn splat_bin_for(primitive: Primitive) -> u32 {
  // Beyond this the tile rasteriser is faster.
  let max_width = select(12u, MAX_SPLAT_WIDTH, has(ALL_FLAGS, TEXTURED));
  let radiance = largest_channel(primitive.colors);
  let bin = splat_bin_of(footprint_of_box(primitive.bounds.origin, unpack_bfloats(pack_extents(primitive.bounds.extents))), max_width);
  return select(NO_BIN, bin, primitive.is_visible && !has(primitive.flags, PER_PIXEL | BLURRED) && radiance >= MIN_SPLAT_RADIANCE && radiance <= MAX_SPLAT_RADIANCE);
}

// Its bin, and its position there. Every invocation must call it.
fn splat_of(primitive: Primitive, lane: u32) -> vec2u {
  if BLEND != ADD || IS_POINT || has(ALL_FLAGS, PER_PIXEL) || !is_dense() {
    return vec2u(NO_BIN, 0u);
  }
  let bin = splat_bin_for(primitive);
  return vec2u(bin, count_splat(bin, lane));
}
