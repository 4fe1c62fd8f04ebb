// Copies the particles into the hash in order of their sorted keys, and finds where each bucket starts.
#import "shared/particles.wgsl"
#import "sim/spatial_hash/cells.wgsl"
#writes spatial_hash

@binding(auto) var<storage> hash_args: SpatialHashArgs;
@binding(auto) var<storage> pairs: array<vec2u>;

// For each of four keys, how many pairs have a lower one, by binary search.
fn count_below(keys: vec4u) -> vec4u {
  var below = vec4u();
  for (var stride = 1u << firstLeadingBit(hash_args.count); stride > 0u; stride /= 2u) {
    let tried = min(below + stride, vec4u(hash_args.count));
    let last = vec4u(pairs[tried.x - 1u].x, pairs[tried.y - 1u].x, pairs[tried.z - 1u].x, pairs[tried.w - 1u].x);
    below = select(below, tried, last < keys);
  }
  return below;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < hash_args.count {
    let pair = pairs[id.x];
    spatial_hash[2u * id.x] = vec4u(active_list[plane_index(POSITION_PLANE, pair.y)].xyz, select(pair.y, NO_INDEX, pair.x == NO_INDEX));
    spatial_hash[2u * id.x + 1u] = active_list[plane_index(VELOCITY_PLANE, pair.y)];
  }
  if 4u * id.x <= active_layout.instances * active_layout.buckets {
    spatial_hash[2u * active_layout.items + id.x] = count_below(4u * id.x + vec4u(0u, 1u, 2u, 3u));
  }
}
