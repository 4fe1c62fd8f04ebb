// Deep shadows (Lokovic and Veach, "Deep Shadow Maps", 2000), on a grid in the light's space that is fitted to the casters
// in every view. They add their optical depth to it as integers, so the order does not matter. A wide one goes to a
// coarse mip level, which bounds its cost. The levels are then added up, and summed along the light.
#import "shared/lights.wgsl"

// The casters' bounding box, and then the levels from the finest.
@binding(auto) var<storage, read_write> shadow_grid: array<atomic<u32>>;

const SHADOW_BOUNDS_WORDS = 8u;

fn shadow_cell_index(size: u32, level: u32, cell: vec3u) -> u32 {
  let side = size >> level;
  // The sum of a geometric series.
  let first = (size * size * size - side * side * side) / 7u * 8u;
  return SHADOW_BOUNDS_WORDS + first + (cell.z * side + cell.y) * side + cell.x;
}
