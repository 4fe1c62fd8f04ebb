// Fills the grid, once its keys are sorted.
#import "shared/particles.wgsl"
#import "grid/cells.wgsl"

@group(0) @binding(0) var<uniform> crowd: Crowd;
@group(0) @binding(1) var<storage> orders: GridOrders;
@group(0) @binding(2) var<storage> pairs: array<vec2u>;
@group(0) @binding(3) var<storage> roll: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> grid: array<vec4u>;

// For each of four keys, how many pairs have a lower one.
fn count_below(keys: vec4u) -> vec4u {
  var below = vec4u();
  for (var stride = 1u << firstLeadingBit(orders.count); stride > 0u; stride /= 2u) {
    let tried = min(below + stride, vec4u(orders.count));
    let last = vec4u(pairs[tried.x - 1u].x, pairs[tried.y - 1u].x, pairs[tried.z - 1u].x, pairs[tried.w - 1u].x);
    below = select(below, tried, last < keys);
  }
  return below;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < orders.count {
    let pair = pairs[id.x];
    grid[2u * id.x] = vec4u(roll[in_plane(PLACE_PLANE, pair.y)].xyz, select(pair.y, NOBODY, pair.x == NOBODY));
    grid[2u * id.x + 1u] = roll[in_plane(MOTION_PLANE, pair.y)];
  }
  if 4u * id.x <= crowd.instances * crowd.buckets {
    grid[2u * crowd.items + id.x] = count_below(4u * id.x + vec4u(0u, 1u, 2u, 3u));
  }
}
