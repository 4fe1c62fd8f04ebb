#import "lib/effect.wgsl"
#import "sim/solvers/cloth/solver.wgsl"

// Evaluates a node's keys for this step, and updates its anchor, so that one that is newly pinned stays where it is.
fn update_pin(p: Particle) -> Cloth {
  interpolate_inputs(0.0);
  let cloth = solver_parameters(p);
  use_step_inputs();
  var anchor = bitcast<vec3f>(solver_state.xyz);
  if solver_state.w != 0u {
    anchor = select(p.position, vec4f(p.position, 1.0) * affine_inverse(world_from_local_at(1.0)),
      APPLIES_INSTANCE_TRANSFORM) - cloth.pin_offset;
  }
  solver_state = vec4u(bitcast<vec3u>(anchor), u32(!cloth.pinned));
  return cloth;
}
