// Gives each item the key that it is to be sorted by, and counts what the hardware must draw.
#import "shared/sort.wgsl"
#import "render/material.wgsl"

// The sort's job, and then the draw's indirect arguments.
struct SortArgs {
  sort: SortJob,
  vertices: atomic<u32>,
  instances: atomic<u32>,
}

@binding(auto) var<uniform> sort_key_params: SortKeyParams;
@binding(auto) var<storage, read_write> sort_args: SortArgs;
@binding(auto) var<storage, read_write> pairs: array<vec2u>;
// As in ribbons.wgsl, when a ribbon's links are being sorted by depth.
@binding(auto) var<storage> ribbon_order: array<vec2u>;

var<workgroup> shown: atomic<u32>;

// Falls as `x` rises.
fn descending(x: f32) -> u32 {
  let bits = select(bitcast<u32>(x), 0u, x == 0.0);
  return select(bits, 0x7fffffffu - bits, bits < 0x80000000u);
}

fn key_of(item: u32) -> u32 {
  let p = interpolated_particle(item);
  let depth = dot(to_world(vec4f(p.position, 1.0)), view.forward);
  if !p.alive || !is_finite(depth) {
    return NOT_SHOWN;
  }
  if !IS_RIBBON {
    return descending(depth);
  }
  let attributes = render_attributes_of(p);
  // Multiples of the golden ratio leave wide gaps between neighbouring kinships, for the user's strands to fill.
  let strand = min(ribbon_id * 0x9e3779b9u + strand_of(attributes), NOT_SHOWN - 1u);
  var keys = array(descending(depth), descending(p.age), instance_index, strand);
  return select(NOT_SHOWN, keys[sort_key_params.by], all_finite(attributes));
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let is_link = IS_RIBBON && sort_key_params.by == BY_DEPTH;
  var value = id.x;
  var item = id.x;
  if is_link {
    item = ribbon_order[id.x].y;
  } else if sort_key_params.is_first == 0u {
    item = pairs[id.x].y;
    value = item;
  }
  let key = key_of(item);
  pairs[id.x] = vec2u(key, value);
  if sort_key_params.is_first == 0u {
    return;
  }

  if lane == 0u {
    atomicStore(&shown, 0u);
  }
  workgroupBarrier();
  // What is not sorted keeps its dead among the living.
  if key != NOT_SHOWN || !(IS_SORTED || IS_RIBBON) {
    atomicAdd(&shown, 1u);
  }
  workgroupBarrier();
  if lane == 0u && MESH_VERTICES == 0u {
    atomicAdd(&sort_args.vertices, QUAD_VERTICES * atomicLoad(&shown));
  } else if lane == 0u {
    atomicAdd(&sort_args.instances, atomicLoad(&shown));
  }
  if id.x == 0u {
    let count = block_list.args.count * BLOCK_SLOTS;
    sort_args.sort = SortJob(vec3u((count + SORT_TILE - 1u) / SORT_TILE, 1u, 1u), count);
    atomicAdd(&sort_args.vertices, select(1u, 2u, IS_SORTED) * MESH_VERTICES);
    atomicAdd(&sort_args.instances, u32(MESH_VERTICES == 0u));
  }
}
