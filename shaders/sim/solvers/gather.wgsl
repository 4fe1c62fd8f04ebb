// Gathers the survivors into the active list, and finds the largest radius that their modules search.
#import "sim/death_scan.wgsl"
#import "sim/solvers/reduce_maxima.wgsl"
#writes active_list

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = block_list.blocks[group.x];
  let slot = block.index * BLOCK_SLOTS + lane;
  enter_instance(block.instance);
  begin_reduction(lane);
  var position_and_index = vec4u(NO_INDEX);
  if lane < block.source_count && !has_died(death_scan[slot / 32u], slot) {
    let at = state_index(slot, block.side ^ 1u);
    let p = load_at(at).particle;
    position_and_index = pack_xyzw(p.position, at);
    active_list[plane_index(VELOCITY_PLANE, id.x)] = pack_xyzw(p.velocity, p.id);
    reduce_max(SEARCH_RADIUS_MAX, max(search_radius_of(p), 0.0));
  }
  active_list[plane_index(POSITION_PLANE, id.x)] = position_and_index;
  end_reduction(lane);
}
