// A draw's own sorts: of a ribbon's nodes into strands, and of meshes or a sheet's quads by depth. Writes each item's
// key, and counts the visible items into the indirect draw's arguments.
#import "shared/sort.wgsl"
#import "render/geometry/material.wgsl"

// The sort's job, and then the draw's indirect arguments.
struct SortArgs {
  sort: SortJob,
  vertices: atomic<u32>,
  instances: atomic<u32>,
}

@binding(auto) var<uniform> sort_key_params: SortKeyParams;
@binding(auto) var<storage, read_write> sort_args: SortArgs;
@binding(auto) var<storage, read_write> pairs: array<vec2u>;

var<workgroup> visible_count: atomic<u32>;

fn key_of(item: u32) -> u32 {
  let p = interpolated_particle(item);
  let depth = dot(to_world(vec4f(p.position, 1.0)), view.forward);
  if !p.alive || !is_finite(depth) {
    return CULLED_KEY;
  }
  if !IS_RIBBON {
    return descending_key(depth);
  }
  let attributes = render_attributes_of(p);
  // Fibonacci hashing leaves wide gaps between consecutive ribbon ids, for the user's strand numbers to fill.
  let strand = min(ribbon_id * GOLDEN_RATIO_U32 + strand_of(attributes), CULLED_KEY - 1u);
  var keys = array(descending_key(depth), descending_key(p.age), instance_index, strand);
  return select(CULLED_KEY, keys[sort_key_params.by], all_finite(attributes));
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if group.x >= block_list.args.count {
    return;
  }
  let item = select(pairs[id.x].y, id.x, sort_key_params.is_first != 0u);
  let key = key_of(item);
  pairs[id.x] = vec2u(key, item);
  if sort_key_params.is_first == 0u {
    return;
  }

  if lane == 0u {
    atomicStore(&visible_count, 0u);
  }
  workgroupBarrier();
  // An unsorted draw does not move its dead to the end, so they are counted too.
  if key != CULLED_KEY || !(OCCLUDES || IS_RIBBON) {
    atomicAdd(&visible_count, 1u);
  }
  workgroupBarrier();
  if lane == 0u && MESH_VERTICES == 0u {
    atomicAdd(&sort_args.vertices, QUAD_VERTICES * atomicLoad(&visible_count));
  } else if lane == 0u {
    atomicAdd(&sort_args.instances, atomicLoad(&visible_count));
  }
  if id.x == 0u {
    let count = block_list.args.count * BLOCK_SLOTS;
    sort_args.sort = SortJob(vec3u((count + SORT_TILE - 1u) / SORT_TILE, 1u, 1u), count);
    atomicAdd(&sort_args.vertices, select(1u, 2u, OCCLUDES) * MESH_VERTICES);
    atomicAdd(&sort_args.instances, u32(MESH_VERTICES == 0u));
  }
}
