// Fits the shadow grid to the casters' bounding box. Its cell size and its position move in steps, so that shadows do not
// shimmer as the box changes.
#import "lib/bounds.wgsl"
#import "lib/math.wgsl"
#import "render/lighting/shadow_grid.wgsl"
#import "render/view.wgsl"

@binding(auto) var<uniform> lighting_params: LightingParams;
@binding(auto) var<storage, read_write> light_table: LightTable;

fn corner_at(first: u32) -> vec3f {
  return numbers_of_keys(vec4u(atomicLoad(&shadow_grid[first]), atomicLoad(&shadow_grid[first + 1u]), atomicLoad(&shadow_grid[first + 2u]), 0u)).xyz;
}

@compute @workgroup_size(1)
fn main() {
  const SIZES_PER_OCTAVE = 4.0;
  const SNAP_CELLS = 4.0;
  if atomicLoad(&shadow_grid[0]) == 0u {
    return;
  }
  let low = -corner_at(0u);
  let high = corner_at(3u);
  let size = f32(lighting_params.shadow_size);
  let least_cell = max(largest_of(high - low) / (size - SNAP_CELLS - 4.0), 1e-6 * largest_of(abs(high)) + 1e-12);
  let cell = exp2(ceil(SIZES_PER_OCTAVE * log2(least_cell)) / SIZES_PER_OCTAVE);
  let corner = (round(0.5 * (low + high) / (cell * SNAP_CELLS)) * SNAP_CELLS - 0.5 * size) / size;
  let axes = frame_around(view.light_direction) * (1.0 / (cell * size));
  light_table.header.shadow_from_world = mat3x4f(vec4f(axes[0], -corner.x), vec4f(axes[1], -corner.y), vec4f(axes[2], -corner.z));
  light_table.header.shadow_cell_size = select(0.0, cell, is_finite(cell * cell));
}
