// Adds the next coarser level of the shadow grid to one, with trilinear filtering.
#import "render/lighting/shadow_grid.wgsl"

@binding(auto) var<uniform> lighting_params: LightingParams;

// An invocation has the eight finer cells between eight coarser ones. Workgroups are a slice each in y.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = lighting_params.shadow_size;
  let level = lighting_params.level;
  let side = size >> (level + 1u);
  let node = vec3u(id.x % (side + 1u), id.x / (side + 1u), id.y);
  if node.y > side {
    return;
  }
  var coarse = array<f32, 8>();
  var total = 0.0;
  for (var i = 0u; i < 8u; i++) {
    let cell = node - 1u + ((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    // What would fall off the ends along the light is kept.
    if all(cell.xy < vec2u(side)) {
      let inside = vec3u(cell.xy, u32(clamp(i32(cell.z), 0, i32(side) - 1)));
      coarse[i] = f32(atomicLoad(&shadow_grid[shadow_cell_index(size, level + 1u, inside)]));
      total += coarse[i];
    }
  }
  if total == 0.0 {
    return;
  }
  for (var i = 0u; i < 8u; i++) {
    var sum = 0.0;
    for (var j = 0u; j < 8u; j++) {
      const WEIGHTS = vec4f(27.0, 9.0, 3.0, 1.0) / 64.0;
      sum += coarse[j] * WEIGHTS[countOneBits(i ^ j)];
    }
    let cell = 2u * node - 1u + ((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    if all(cell < vec3u(2u * side)) {
      // Twice as many slices share the optical depth.
      atomicAdd(&shadow_grid[shadow_cell_index(size, level, cell)], u32(0.5 * sum + 0.5));
    }
  }
}
