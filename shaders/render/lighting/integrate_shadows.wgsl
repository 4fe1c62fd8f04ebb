// Sums the shadow grid along the light, and stores the transmittance to the far side of each cell.
#import "render/lighting/shadow_grid.wgsl"

@binding(auto) var<uniform> lighting_params: LightingParams;
@binding(auto) var shadow_target: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(32, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = lighting_params.shadow_size;
  var optical_depth = 0.0;
  for (var z = 0u; z < size; z += 4u) {
    // Four loads at once, to overlap their latency.
    let first = shadow_cell_index(size, 0u, vec3u(id.xy, z)) + size * size * vec4u(0u, 1u, 2u, 3u);
    let cells = vec4u(atomicLoad(&shadow_grid[first.x]), atomicLoad(&shadow_grid[first.y]), atomicLoad(&shadow_grid[first.z]), atomicLoad(&shadow_grid[first.w]));
    for (var i = 0u; i < 4u; i++) {
      optical_depth += f32(cells[i]) / OPTICAL_DEPTH_SCALE;
      textureStore(shadow_target, vec3u(id.xy, z + i), vec4f(exp(-optical_depth)));
    }
  }
}
