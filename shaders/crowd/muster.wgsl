// Writes the roll, and finds how far its modules look.
#import "crowd/tally.wgsl"

@group(0) @binding(11) var<storage> gaps: array<vec2u>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = list.blocks[group.x];
  let slot = block.index * BLOCK_SLOTS + lane;
  enter_instance(block.instance);
  begin_tally(lane);
  var place = vec4u(NOBODY);
  if lane < block.carried && !has_died(gaps[slot / 32u], slot) {
    let at = state_index(slot, block.side ^ 1u);
    let p = load_at(at).particle;
    place = tagged(p.position, at);
    roll[in_plane(MOTION_PLANE, id.x)] = tagged(p.velocity, p.id);
    raise(REACH_PEAK, max(reach_of(p), 0.0));
  }
  roll[in_plane(PLACE_PLANE, id.x)] = place;
  end_tally(lane);
}
