// For crowd/enlist.wgsl.
#import "crowd/solved.wgsl"

fn enlist(item: u32, p: Particle, force: Force) -> bool {
  let fluid = fluid_of(p);
  if !is_moderate(vec3f(fluid.spacing, fluid.viscosity, 0.0)) || fluid.spacing < 1e-9 {
    return false;
  }
  raise(SPACING_PEAK, fluid.spacing);
  raise(VISCOSITY_PEAK, max(fluid.viscosity, 0.0));
  raise(PLANAR_PEAK, f32(fluid.planar));
  for (var axis = 0u; axis < 3u && as_drop.is_spray == 0u; axis++) {
    raise(HIGH_PEAK + axis, p.position[axis]);
    raise(LOW_PEAK + axis, -p.position[axis]);
    raise(ACCELERATION_PEAK + axis, abs(force.acceleration[axis] - force.drag * p.velocity[axis]));
  }
  roll[in_plane(FORCE_PLANE, item)] = packed_force(force);
  return true;
}
