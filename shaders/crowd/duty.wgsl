// What the roll says of a particle's part in a solver.
#import "crowd/roll.wgsl"

struct Duty {
  // Otherwise it takes its step as any particle does.
  is_solved: bool,
  is_spray: bool,
  instance: u32,
  substeps_taken: u32,
  slack: f32,
}

fn duty_of(item: u32) -> Duty {
  let words = roll[in_plane(DUTY_PLANE, item)];
  return Duty((words.x & 1u) != 0u, words.x >= 2u, words.y, words.z, bitcast<f32>(words.w));
}

fn packed_duty(duty: Duty) -> vec4u {
  return vec4u(u32(duty.is_solved) + 2u * u32(duty.is_spray), duty.instance, duty.substeps_taken, bitcast<u32>(duty.slack));
}
