// Which bin a splat belongs to.
#import "shared/splats.wgsl"
#import "render/shading/record.wgsl"

fn splat_tiles() -> vec2u {
  return (view.size + SPLAT_TILE_SIZE - 1u) / SPLAT_TILE_SIZE;
}

const CLASS_WIDTH = MAX_SPLAT_WIDTH / SIZE_CLASSES;

// NO_BIN if it is wider than `max_width`.
fn splat_bin_of(footprint: Footprint, max_width: u32) -> u32 {
  let size = footprint.high - footprint.low;
  let width = max(size.x, size.y);
  let size_class = min((width - 1u) / CLASS_WIDTH, SIZE_CLASSES - 1u);
  let tile = footprint.low / SPLAT_TILE_SIZE;
  return select(NO_BIN, (tile.y * splat_tiles().x + tile.x) * SIZE_CLASSES + size_class, width <= max_width);
}
