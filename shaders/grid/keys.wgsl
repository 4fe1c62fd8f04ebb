// Gives each item of the roll the key of its bucket. `reach_for` says how wide the cells are, or that it is left out.
#import "shared/sort.wgsl"
#import "lib/launch.wgsl"
#import "grid/cells.wgsl"

@group(0) @binding(0) var<uniform> crowd: Crowd;
@group(0) @binding(1) var<storage> list: BlockList;
@group(0) @binding(2) var<storage> roll: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> emissions: array<Emission>;
@group(0) @binding(4) var<storage, read_write> pairs: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> orders: GridOrders;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let instance = list.blocks[group.x].instance;
  let place = roll[in_plane(PLACE_PLANE, id.x)];
  let reach = reach_for(instance, id.x);
  let key = instance * crowd.buckets + wrapped(bucket_at(xyz_of(place), reach));
  pairs[id.x] = vec2u(select(key, NOBODY, place.w == NOBODY || reach < 0.0), id.x);
  if id.x == 0u {
    let count = list.launch.count * BLOCK_SLOTS;
    let table_groups = crowd.instances * crowd.buckets / (4u * BLOCK_SLOTS) + 1u;
    orders = GridOrders(vec3u((count + SORT_TILE - 1u) / SORT_TILE, 1u, 1u), count, vec3u(max(list.launch.count, table_groups), 1u, 1u));
  }
}
