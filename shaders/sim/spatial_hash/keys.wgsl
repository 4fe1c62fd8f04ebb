// Gives each item of the active list the key of its bucket. A negative cell size leaves the item out.
#import "shared/sort.wgsl"
#import "lib/block_list.wgsl"
#import "sim/spatial_hash/cells.wgsl"
#extern cell_size_for

@binding(auto) var<storage, read_write> pairs: array<vec2u>;
@binding(auto) var<storage, read_write> hash_args: SpatialHashArgs;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let instance = block_list.blocks[group.x].instance;
  let position_and_item = active_list[plane_index(POSITION_PLANE, id.x)];
  let cell_size = cell_size_for(instance, id.x);
  let key = instance * active_layout.buckets + wrapped(bucket_at(unpack_xyz(position_and_item), cell_size));
  pairs[id.x] = vec2u(select(key, NO_INDEX, position_and_item.w == NO_INDEX || cell_size < 0.0), id.x);
  if id.x == 0u {
    let count = block_list.args.count * BLOCK_SLOTS;
    let table_groups = active_layout.instances * active_layout.buckets / (4u * BLOCK_SLOTS) + 1u;
    hash_args = SpatialHashArgs(vec3u((count + SORT_TILE - 1u) / SORT_TILE, 1u, 1u), count, vec3u(max(block_list.args.count, table_groups), 1u, 1u));
  }
}
