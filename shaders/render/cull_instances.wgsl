// Frustum culling, one invocation a block: lists the blocks of the instances that a view may see, in storage order.
// The generated code declares LOCAL_SPACE and PARAM_VECTORS.
#import "lib/block_list.wgsl"
#import "lib/bounds.wgsl"
#import "lib/math.wgsl"
#import "lib/scan.wgsl"
#import "lib/segments.wgsl"
#import "render/visibility.wgsl"
#writes block_list

// As in lib/effect.wgsl, but with params of no type, so that effects can share this kernel.
struct InstanceRow {
  instance: Instance,
  emitter: EmitterRow,
  params: array<vec4u, PARAM_VECTORS>,
}

struct InstanceTable {
  inputs: Inputs,
  rows: array<InstanceRow>,
}

@binding(auto) var<storage> table: InstanceTable;
@binding(auto) var<storage, read_write> emissions: array<Emission>;
@binding(auto) var<uniform> cull_params: CullParams;

// In physical pixels: for antialiasing, and for the widening of small shapes.
const MIN_MARGIN = 8.0;

// Whether a box is wholly outside any of four planes, which are the matrix's columns. `axes` go from its centre to its
// faces. One that is not finite is not outside.
fn is_outside(planes: mat4x4f, center: vec3f, axes: mat3x3f, margin: f32) -> bool {
  let normals = mat4x3f(planes[0].xyz, planes[1].xyz, planes[2].xyz, planes[3].xyz);
  let lengths = vec4f(length(normals[0]), length(normals[1]), length(normals[2]), length(normals[3]));
  let radii = abs(axes[0] * normals) + abs(axes[1] * normals) + abs(axes[2] * normals) + margin * lengths;
  return any(vec4f(center, 1.0) * planes + radii < vec4f());
}

fn is_in_frustum(instance: Instance, bounds: Bounds) -> bool {
  var center = 0.5 * (bounds.low + bounds.high);
  let half = 0.5 * (bounds.high - bounds.low);
  var axes = mat3x3f(half.x, 0.0, 0.0, 0.0, half.y, 0.0, 0.0, 0.0, half.z);
  var margin = 0.0;
  if LOCAL_SPACE {
    let rows = instance.world_from_local_before;
    center = vec4f(center, 1.0) * rows - view.origin;
    // A sprite's size follows the instance's longest axis, and its radius is at most the box's least half extent.
    let linear = transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
    let scales = vec3f(length(linear[0]), length(linear[1]), length(linear[2]));
    axes = linear * axes;
    margin = (largest_of(scales) - min(min(scales.x, scales.y), scales.z)) * min(min(half.x, half.y), half.z);
  } else {
    center += instance.storage_origin - view.origin;
  }
  let clip = transpose(view.clip_from_world);
  let widened = 1.0 + 2.0 * (bounds.pixels * view.pixel_ratio + MIN_MARGIN) / vec2f(view.size);
  let sides = mat4x4f(
    clip[3] * widened.x + clip[0], clip[3] * widened.x - clip[0], clip[3] * widened.y + clip[1], clip[3] * widened.y - clip[1]);
  let ends = mat4x4f(
    clip[2], clip[3] - clip[2], vec4f(view.forward, -view.depth_range.x), vec4f(-view.forward, view.depth_range.y));
  return !is_outside(sides, center, axes, margin) && !is_outside(ends, center, axes, margin);
}

fn visible_blocks(s: u32) -> u32 {
  let row = s / chunk.instance_segments;
  let instance = table.rows[row].instance;
  var keys = array<u32, BOUNDS_WORDS>();
  for (var word = 0u; word < BOUNDS_WORDS; word++) {
    keys[word] = atomicLoad(&emissions[row].bounds[word]);
  }
  let may_be_seen = (instance.flags & NO_BOUNDS) != 0u || cull_params.keeps_unseen != 0u
    || (keys[0] != 0u && is_in_frustum(instance, bounds_of_keys(keys)));
  return select(0u, blocks_for(segments[s].filled), is_shown(instance) && may_be_seen);
}

@compute @workgroup_size(256)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  // Each workgroup counts the visible blocks before its own for itself, so that none waits on another.
  let first = id.x - lane;
  var earlier = 0u;
  for (var other = lane; other * chunk.segment_blocks < first; other += 256u) {
    earlier += min(visible_blocks(chunk.first_segment + other), first - other * chunk.segment_blocks);
  }
  let segment = id.x / chunk.segment_blocks;
  let s = chunk.first_segment + min(segment, cull_params.segments - 1u);
  let is_visible = segment < cull_params.segments && id.x % chunk.segment_blocks < visible_blocks(s);
  let scanned = scan(lane, vec2u(u32(is_visible), earlier));
  if is_visible {
    let thinning = emissions[s / chunk.instance_segments].plan.thinning;
    block_list.blocks[scanned.total.y + scanned.exclusive.x] = block_of(s, id.x % chunk.segment_blocks, thinning);
  }
  if id.x == 256u * groups.x - 1u {
    let total = scanned.total.x + scanned.total.y;
    block_list.args = indirect_args_for(total, total * BLOCK_SLOTS);
  }
}
