// Hands a solver its particles, with the forces that hold on them through the step. `begin_particle` returns the
// particle's words of SOLVER_PLANE.
#import "sim/solvers/reduce_maxima.wgsl"
#import "sim/solvers/substep.wgsl"
#extern begin_particle

// A solver squares differences, so it must not be given numbers near the end of f32's range.
fn is_safe_to_square(magnitudes: vec3f) -> bool {
  return is_finite(sum_of(magnitudes)) && largest_of(magnitudes) < 1e12;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  enter_instance(block_list.blocks[group.x].instance);
  begin_reduction(lane);
  var solver_words = vec4u();
  let at = active_list[plane_index(POSITION_PLANE, id.x)].w;
  if at != NO_INDEX {
    let p = load_at(at).particle;
    begin_query(id.x, p);
    let force = sample_forces(p, 1.0);
    set_clock(0.0);
    if is_solved(p) && is_safe_to_square(abs(p.position) + abs(p.velocity) + abs(force.acceleration) + abs(force.drag)) {
      solver_words = begin_particle(id.x, p, Force(force.acceleration, max(force.drag, -STEPS_PER_SECOND)));
    }
  }
  active_list[plane_index(SOLVER_PLANE, id.x)] = solver_words;
  clear_hit(id.x);
  end_reduction(lane);
}
