const PI = 3.14159265358979;
const TAU = 6.28318530717959;

// By its bits, since a compiler may assume that comparisons never meet NaN.
fn is_finite(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

fn is_nan(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u;
}

// Not finite if any component is not, which lets one test cover many numbers.
fn sum_of(v: vec3f) -> f32 {
  return v.x + v.y + v.z;
}

fn largest_of(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}

fn normalize_or(v: vec3f, fallback: vec3f) -> vec3f {
  let squared = dot(v, v);
  if squared < 1e-30 {
    return fallback;
  }
  return v * inverseSqrt(squared);
}

// A frame whose third column is the unit vector `n`. Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
fn frame_around(n: vec3f) -> mat3x3f {
  let s = select(-1.0, 1.0, n.z >= 0.0);
  let a = -1.0 / (s + n.z);
  let b = n.x * n.y * a;
  return mat3x3f(vec3f(1.0 + s * n.x * n.x * a, s * b, -s * n.x), vec3f(b, s + n.y * n.y * a, -n.y), n);
}

// The unit vector at height `z`, `turns` of the way around the z axis.
fn on_unit_sphere(z: f32, turns: f32) -> vec3f {
  let angle = TAU * (turns - 0.5);
  return vec3f(sqrt(max(1.0 - z * z, 0.0)) * vec2f(cos(angle), sin(angle)), z);
}

// The most light that a half float holds.
const BRIGHTEST = 65504.0;
