// A draw's `spin` is an angular velocity, in degrees a second. If it varies over a particle's life, the step integrates
// it and stores the orientation: an angle for a billboard, and a unit quaternion for a mesh.
#import "lib/math.wgsl"

fn spin_angle(angle: f32, spin: f32, seconds: f32) -> f32 {
  let sum = angle + select(0.0, spin * seconds, is_finite(spin));
  return sum - 360.0 * round(sum / 360.0);
}

fn spin_quaternion(q: vec4f, spin: vec3f, seconds: f32) -> vec4f {
  if all(spin == vec3f()) || !is_finite(dot(spin, spin)) {
    return q;
  }
  let half = cos_sin(0.5 * radians(length(spin) * seconds));
  let v = normalize_or(spin, vec3f()) * half.y;
  return normalize(vec4f(half.x * q.xyz + q.w * v + cross(v, q.xyz), half.x * q.w - dot(v, q.xyz)));
}

fn matrix_of_quaternion(q: vec4f) -> mat3x3f {
  let v = 2.0 * q.xyz;
  let s = v * q.w;
  let c = 2.0 * q.w * q.w - 1.0;
  return mat3x3f(v * q.x + vec3f(c, s.z, -s.y), v * q.y + vec3f(-s.z, c, s.x), v * q.z + vec3f(s.y, -s.x, c));
}
