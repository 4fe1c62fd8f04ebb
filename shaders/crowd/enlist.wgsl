// Hands a solver its particles, with the forces that hold on them through the step. The solver's file declares `enlist`.
#import "crowd/tally.wgsl"
#import "crowd/solved.wgsl"

// A solver squares differences, so it must not be given numbers near the end of f32's range.
fn is_moderate(magnitudes: vec3f) -> bool {
  return is_finite(sum_of(magnitudes)) && largest_of(magnitudes) < 1e12;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  enter_instance(list.blocks[group.x].instance);
  begin_tally(lane);
  var duty = Duty();
  let at = roll[in_plane(PLACE_PLANE, id.x)].w;
  if at != NOBODY {
    let p = load_at(at).particle;
    begin_seeking(id.x, p);
    let force = sample_forces(p, 1.0);
    set_clock(0.0);
    if is_solved(p) && is_moderate(abs(p.position) + abs(p.velocity) + abs(force.acceleration) + abs(force.drag)) {
      duty = Duty(enlist(id.x, p, Force(force.acceleration, max(force.drag, -STEPS_PER_SECOND))), false, instance_index, 0u, as_drop.slack);
    }
  }
  roll[in_plane(DUTY_PLANE, id.x)] = packed_duty(duty);
  forget_touch(id.x);
  end_tally(lane);
}
