// First kernel of a large emitter's step, one workgroup an instance. See planning.wgsl.
#import "lib/scan.wgsl"
#import "sim/planning.wgsl"

var<workgroup> accepted_births: u32;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let flags = table.rows[group.x].instance.flags;
  let starting = starts_empty(flags);
  let segments_per_lane = (chunk.instance_segments + 255u) / 256u;
  let begin = group.x * chunk.instance_segments + min(lane * segments_per_lane, chunk.instance_segments);
  let end = min(begin + segments_per_lane, (group.x + 1u) * chunk.instance_segments);

  if (flags & STEPPING) == 0u {
    for (var s = begin; s < end; s++) {
      segments[s].stepping = 0u;
      segments[s].blocks = select(0u, blocks_for(segments[s].filled), (flags & DRAWABLE) != 0u);
    }
    return;
  }

  let rests = may_rest(group.x);
  if !rests {
    clear_reductions(group.x, lane);
  }
  var counts = vec2u();
  for (var s = begin; s < end; s++) {
    counts += free_and_persisting(s, starting);
  }
  let scanned = scan(lane, counts);
  if lane == 0u {
    accepted_births = plan_instance(group.x, scanned.total);
  }
  let accepted = workgroupUniformLoad(&accepted_births);

  // Earlier segments fill first, so that later ones stay empty and cost nothing.
  var first_birth = min(scanned.exclusive.x, accepted);
  for (var s = begin; s < end; s++) {
    first_birth += plan_segment(s, starting, rests, first_birth, accepted);
  }
}
