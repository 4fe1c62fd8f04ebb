// Range reduction. WGSL promises that sin, cos and tan are accurate only from -PI to PI, so the arguments that users
// give them go through these, which leave an angle in that range as it is.

// Cody and Waite's method: a turn is split in two, and the first part has so few bits that its multiples are exact.
const TURN_HIGH = 6.28125;
const TURN_LOW = 0.00193530717958648;
const TURNS_PER_RADIAN = 0.159154943091895;

fn reduced_angle_vec4f(angle: vec4f) -> vec4f {
  let turns = round(angle * TURNS_PER_RADIAN);
  return (angle - turns * TURN_HIGH) - turns * TURN_LOW;
}

// WGSL has no overloading. The components that these leave unused cost nothing.
fn reduced_angle_vec3f(angle: vec3f) -> vec3f {
  return reduced_angle_vec4f(angle.xyzz).xyz;
}

fn reduced_angle_vec2f(angle: vec2f) -> vec2f {
  return reduced_angle_vec4f(angle.xyyy).xy;
}

fn reduced_angle_f32(angle: f32) -> f32 {
  return reduced_angle_vec4f(vec4f(angle)).x;
}
