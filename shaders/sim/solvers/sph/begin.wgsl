// Measures the fluid's extent and accelerations, from which choose_step.wgsl sets its stiffness.
#import "sim/solvers/begin.wgsl"
#import "sim/solvers/sph/progress.wgsl"
#import "sim/solvers/sph/step_parameters.wgsl"

fn begin_particle(item: u32, p: Particle, force: Force) -> vec4u {
  let fluid = solver_parameters(p);
  if !is_safe_to_square(vec3f(fluid.spacing, fluid.viscosity, 0.0)) || fluid.spacing < 1e-9 {
    return vec4u();
  }
  reduce_max(SPACING_MAX, fluid.spacing);
  reduce_max(VISCOSITY_MAX, max(fluid.viscosity, 0.0));
  reduce_max(PLANAR_MAX, f32(fluid.planar));
  let is_spray = solver_state.y != 0u;
  for (var axis = 0u; axis < 3u && !is_spray; axis++) {
    reduce_max(POSITION_MAX + axis, p.position[axis]);
    reduce_max(NEGATED_POSITION_MAX + axis, -p.position[axis]);
    reduce_max(ACCELERATION_MAX + axis, abs(force.acceleration[axis] - force.drag * p.velocity[axis]));
  }
  active_list[plane_index(FORCE_PLANE, item)] = pack_force(force);
  return pack_progress(false, instance_index, 0u, bitcast<f32>(solver_state.x));
}
