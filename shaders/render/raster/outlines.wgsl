// Tighter bounds than their boxes for billboards and ribbons, for tile_loop.wgsl.
#import "shared/tiles.wgsl"
#import "render/shading/heap.wgsl"

fn misses_tile(record: Record, tile: vec2u) -> bool {
  const HALF_TILE = 0.5 * f32(TILE_SIZE);
  if !has(flags_of(record), ORIENTED | WIDENED) {
    return false;
  }
  let slab = slab_of(record);
  let distance = dot(slab.normal, vec2f(tile * TILE_SIZE) + HALF_TILE - origin_of(record)) - slab.offset;
  return abs(distance) > slab.half_width + HALF_TILE * (abs(slab.normal.x) + abs(slab.normal.y));
}

// `center` is in pixels.
fn misses_block(record: Record, center: vec2f) -> bool {
  // With the antialiasing.
  const HALF_BLOCK = vec2f(8.5, 4.5);
  let flags = flags_of(record);
  if has(flags, IS_PROJECTIVE | WIDENED) {
    return false;
  }
  let inverse_radius = bitcast<f32>(record.placement.w);
  let m = select(vec4f(inverse_radius, 0.0, 0.0, inverse_radius), record.matrix, has(flags, ORIENTED));
  let offset = center - origin_of(record);
  let nearest = max(abs(vec2f(dot(m.xy, offset), dot(m.zw, offset))) - vec2f(dot(abs(m.xy), HALF_BLOCK), dot(abs(m.zw), HALF_BLOCK)), vec2f());
  return select(max(nearest.x, nearest.y), length(nearest), has(flags, SOFT_SHAPE | DISC_SHAPE)) > 1.0;
}
