// Range reduction. WGSL bounds the error of sin, cos and tan only in [-PI, PI], so users' arguments are reduced to that
// range first. An angle already in it is unchanged.

// Cody-Waite reduction: 2π is split in two, and the high part has so few bits that its multiples are exact.
const TAU_HIGH = 6.28125;
const TAU_LOW = 0.00193530717958648;
const INVERSE_TAU = 0.159154943091895;

fn reduced_angle_vec4f(angle: vec4f) -> vec4f {
  let revolutions = round(angle * INVERSE_TAU);
  return (angle - revolutions * TAU_HIGH) - revolutions * TAU_LOW;
}

// WGSL has no overloading. The unused components cost nothing.
fn reduced_angle_vec3f(angle: vec3f) -> vec3f {
  return reduced_angle_vec4f(angle.xyzz).xyz;
}

fn reduced_angle_vec2f(angle: vec2f) -> vec2f {
  return reduced_angle_vec4f(angle.xyyy).xy;
}

fn reduced_angle_f32(angle: f32) -> f32 {
  return reduced_angle_vec4f(vec4f(angle)).x;
}
