// Adds a draw's optical depth to the shadow grid.
#import "render/geometry/ribbon_nodes.wgsl"
#import "render/lighting/caster.wgsl"
#import "render/lighting/shadow_grid.wgsl"

@binding(auto) var<uniform> light_table: LightTable;

// From this many blocks on, a sample goes to one cell, chosen at random, and not to eight.
const DENSE_CASTER_BLOCKS = 1024u;
// In cells of its level.
const MAX_CASTER_RADIUS = 4.0;
const MAX_CASTER_ALPHA = 0.995;

fn add_to_cell(level: u32, cell: vec3i, optical_depth: f32, dither: f32) {
  let units = u32(optical_depth * OPTICAL_DEPTH_SCALE + dither);
  if units != 0u && all(vec3u(cell) < vec3u(lighting_params.shadow_size >> level)) {
    atomicAdd(&shadow_grid[shadow_cell_index(lighting_params.shadow_size, level, vec3u(cell))], units);
  }
}

// Trilinear splatting. `position` is in cells of the level.
fn add_sample(level: u32, position: vec3f, optical_depth: f32, noise: vec4f) {
  if block_list.args.count >= DENSE_CASTER_BLOCKS {
    add_to_cell(level, vec3i(floor(position - 0.5 + noise.xyz)), optical_depth, noise.w);
    return;
  }
  for (var i = 0u; i < 8u; i++) {
    let corner = (vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let weights = 1.0 - abs(vec3f(corner) - fract(position - 0.5));
    add_to_cell(level, vec3i(floor(position - 0.5)) + vec3i(corner), optical_depth * weights.x * weights.y * weights.z, noise.w);
  }
}

// `weight` multiplies its area.
fn cast_shadow(caster: Caster, weight: f32, seed: u32) {
  let finest_radius = caster.radius / light_table.header.shadow_cell_size;
  let level = u32(clamp(ceil(log2(finest_radius / MAX_CASTER_RADIUS)), 0.0, f32(SHADOW_LEVELS - 1u)));
  let radius = finest_radius / f32(1u << level);
  let center = vec4f(caster.position, 1.0) * light_table.header.shadow_from_world * f32(lighting_params.shadow_size >> level);
  let across = select(clamp(u32(ceil(2.0 * radius)), 3u, 8u), 1u, radius < 0.75);
  let area = weight * 4.0 * radius * radius / f32(across * across);
  var bits = particle_seed + seed;
  for (var index = 0u; index < across * across; index++) {
    let offset = cell_center(index, across);
    let alpha = min(sample_caster(caster, offset, across).a, MAX_CASTER_ALPHA);
    // Particles that are smaller than a cell overlap at random, and then their alphas are optical depths already.
    let optical_depth = mix(alpha, -log(1.0 - alpha), saturate(radius - 0.75));
    bits = hash(bits + 0x5ad0u);
    if alpha > 0.0 {
      add_sample(level, center + vec3f(offset * radius, 0.0), optical_depth * area, (unpack4x8unorm(bits) * 255.0 + 0.5) / 256.0);
    }
  }
}

// As squares along the segment, which share its area as the light sees it.
fn cast_ribbon_shadow(node: u32) {
  const MAX_SQUARES = 128.0;
  let end = caster_of(ribbon_order[node + 1u].y);
  let start = caster_of(ribbon_order[node].y);
  let ends = mat2x4f(vec4f(start.position, start.radius), vec4f(end.position, end.radius));
  let travel = length(cross(end.position - start.position, view.light_direction));
  let squares = clamp(ceil(travel / max(0.5 * (start.radius + end.radius), light_table.header.shadow_cell_size)), 1.0, MAX_SQUARES);
  var caster = start;
  for (var i = 0.5; i < squares && is_finite(travel + start.radius + end.radius); i += 1.0) {
    let square = ends * vec2f(1.0 - i / squares, i / squares);
    caster.position = square.xyz;
    caster.radius = square.w;
    if square.w > 0.0 {
      cast_shadow(caster, travel / (2.0 * square.w * squares), u32(i));
    }
  }
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  for (var block = group.x; block < block_list.args.count; block += groups.x) {
    let item = block * BLOCK_SLOTS + lane;
    if light_table.header.shadow_cell_size == 0.0 {
      return;
    }
    if IS_RIBBON && is_linked(item) {
      cast_ribbon_shadow(item);
    } else if !IS_RIBBON && is_drawn_block(block) {
      let caster = caster_of(item);
      if caster.is_valid {
        cast_shadow(caster, 1.0, 0u);
      }
    }
  }
}
