// Frustum culling, one workgroup a segment: lists the blocks of the instances that a view may see, in storage order.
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

var<workgroup> own_blocks: u32;

// In physical pixels: for antialiasing, and for the widening of small shapes.
const MIN_MARGIN = 8.0;

// `axes` go from the box's centre to its faces. A box that is not finite is not outside.
fn is_outside(plane: vec4f, center: vec3f, axes: mat3x3f, margin: f32) -> bool {
  return dot(plane, vec4f(center, 1.0)) + dot(abs(plane.xyz * axes), vec3f(1.0)) + margin * length(plane.xyz) < 0.0;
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
  var planes = array(
    clip[3] * widened.x + clip[0], clip[3] * widened.x - clip[0], clip[3] * widened.y + clip[1], clip[3] * widened.y - clip[1],
    clip[2], clip[3] - clip[2], vec4f(view.forward, -view.depth_range.x), vec4f(-view.forward, view.depth_range.y),
  );
  var is_inside = true;
  for (var i = 0u; i < 8u; i++) {
    is_inside = is_inside && !is_outside(planes[i], center, axes, margin);
  }
  return is_inside;
}

fn visible_blocks(s: u32) -> u32 {
  let row = s / chunk.instance_segments;
  let instance = table.rows[row].instance;
  var keys = array<u32, BOUNDS_WORDS>();
  for (var word = 0u; word < BOUNDS_WORDS; word++) {
    keys[word] = atomicLoad(&emissions[row].bounds[word]);
  }
  let may_be_seen = (instance.flags & STALE_BOUNDS) != 0u || (keys[0] != 0u && is_in_frustum(instance, bounds_of_keys(keys)));
  return select(0u, blocks_for(segments[s].filled), is_shown(instance) && may_be_seen);
}

@compute @workgroup_size(SEGMENT_BLOCKS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let s = chunk.first_segment + group.x;
  if lane == 0u {
    own_blocks = visible_blocks(s);
  }
  let blocks = workgroupUniformLoad(&own_blocks);
  let is_last = group.x == groups.x - 1u;
  if blocks == 0u && !is_last {
    return;
  }
  var earlier_blocks = 0u;
  for (var other = lane; other < group.x; other += SEGMENT_BLOCKS) {
    earlier_blocks += visible_blocks(chunk.first_segment + other);
  }
  let first = scan(lane, vec2u(earlier_blocks, 0u)).total.x;
  if lane < blocks {
    block_list.blocks[first + lane] = block_of(s, lane, emissions[s / chunk.instance_segments].plan.thinning);
  }
  if is_last && lane == 0u {
    block_list.args = indirect_args_for(first + blocks, (first + blocks) * BLOCK_SLOTS);
  }
}
