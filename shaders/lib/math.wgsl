const PI = 3.14159265358979;
const TAU = 6.28318530717959;

// By its bits, since a compiler may assume that comparisons never meet NaN.
fn is_finite(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

fn is_nan(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u;
}

fn is_positive(x: f32) -> bool {
  return x > 0.0 && !is_nan(x);
}

// Not finite if any component is not, which lets one test cover many numbers.
fn sum_of(v: vec3f) -> f32 {
  return v.x + v.y + v.z;
}

fn largest_of(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}

// 1 along the axis of the largest component.
fn largest_axis(v: vec3f) -> vec3f {
  return vec3f(vec3(v.x >= v.y && v.x >= v.z, v.y > v.x && v.y >= v.z, v.z > v.x && v.z > v.y));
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

// Turns by `angle` radians about a unit vector, anticlockwise as seen from its tip.
fn turn_about(axis: vec3f, angle: f32) -> mat3x3f {
  if angle == 0.0 {
    return mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
  }
  let turn = unit_circle(angle);
  let s = axis * turn.y;
  let t = axis * (1.0 - turn.x);
  return mat3x3f(t * axis.x + vec3f(turn.x, s.z, -s.y), t * axis.y + vec3f(-s.z, turn.x, s.x), t * axis.z + vec3f(s.y, -s.x, turn.x));
}

// WGSL promises sines and cosines only within half a turn of 0, and then to 1/2048. A turn that is repeated in every
// step needs better.
fn unit_circle(angle: f32) -> vec2f {
  let half = 0.5 * (angle - TAU * round(angle / TAU));
  let h = half * half;
  let s = half * (1.0 - h / 6.0 * (1.0 - h / 20.0 * (1.0 - h / 42.0 * (1.0 - h / 72.0 * (1.0 - h / 110.0)))));
  let c = 1.0 - h / 2.0 * (1.0 - h / 12.0 * (1.0 - h / 30.0 * (1.0 - h / 56.0 * (1.0 - h / 90.0 * (1.0 - h / 132.0)))));
  return vec2f(1.0 - 2.0 * s * s, 2.0 * s * c);
}

// Degrees about x, then y, then z.
fn rotation_of(angles: vec3f) -> mat3x3f {
  let turns = radians(angles);
  return turn_about(vec3f(0.0, 0.0, 1.0), turns.z) * turn_about(vec3f(0.0, 1.0, 0.0), turns.y) * turn_about(vec3f(1.0, 0.0, 0.0), turns.x);
}

fn rotate(v: vec3f, angles: vec3f) -> vec3f {
  return rotation_of(angles) * v;
}

// Of an affine matrix that is given by its rows.
fn inverse_of(rows: mat3x4f) -> mat3x4f {
  let adjugate = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  let volume = dot(rows[0].xyz, adjugate[0]);
  let inverse = adjugate * select(1.0 / volume, 0.0, volume == 0.0);
  return transpose(mat4x3f(inverse[0], inverse[1], inverse[2], inverse * -vec3f(rows[0].w, rows[1].w, rows[2].w)));
}

// Normals do not transform as other vectors do, where the scale is uneven.
fn normal_through(rows: mat3x4f, normal: vec3f) -> vec3f {
  return normalize_or((inverse_of(rows) * normal).xyz, normal);
}

// The most light that a half float holds.
const BRIGHTEST = 65504.0;
