const PI = 3.14159265358979;
const TAU = 6.28318530717959;

// Tests the bits, since a compiler may assume that no float is NaN (fast math).
fn is_finite(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

fn is_nan(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u;
}

fn is_positive(x: f32) -> bool {
  return x > 0.0 && !is_nan(x);
}

// The sum is not finite if any component is not, so one `is_finite` can check many numbers.
fn sum_of(v: vec3f) -> f32 {
  return v.x + v.y + v.z;
}

// The maximum component.
fn largest_of(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}

// The unit axis of the maximum component.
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

// An orthonormal basis whose third column is the unit vector `n`. Duff et al., "Building an Orthonormal Basis,
// Revisited", 2017.
fn frame_around(n: vec3f) -> mat3x3f {
  let s = select(-1.0, 1.0, n.z >= 0.0);
  let a = -1.0 / (s + n.z);
  let b = n.x * n.y * a;
  return mat3x3f(vec3f(1.0 + s * n.x * n.x * a, s * b, -s * n.x), vec3f(b, s + n.y * n.y * a, -n.y), n);
}

// The unit vector with this `z`, and an azimuth from 0 to 1 round the z axis. Uniform inputs give a uniform direction.
fn on_unit_sphere(z: f32, azimuth: f32) -> vec3f {
  let angle = TAU * (azimuth - 0.5);
  return vec3f(sqrt(max(1.0 - z * z, 0.0)) * vec2f(cos(angle), sin(angle)), z);
}

// The axis-angle rotation matrix (Rodrigues' formula): radians, anticlockwise as seen from the tip of the unit `axis`.
fn turn_about(axis: vec3f, angle: f32) -> mat3x3f {
  if angle == 0.0 {
    return mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
  }
  let cs = cos_sin(angle);
  let s = axis * cs.y;
  let t = axis * (1.0 - cs.x);
  return mat3x3f(t * axis.x + vec3f(cs.x, s.z, -s.y), t * axis.y + vec3f(-s.z, cs.x, s.x),
    t * axis.z + vec3f(s.y, -s.x, cs.x));
}

// (cos, sin), by Taylor series of the half angle. WGSL guarantees its own only in [-PI, PI] and to 1/2048, and that
// error would accumulate in a rotation that is applied in every step.
fn cos_sin(angle: f32) -> vec2f {
  let half = 0.5 * (angle - TAU * round(angle / TAU));
  let h = half * half;
  let s = half * (1.0 - h / 6.0 * (1.0 - h / 20.0 * (1.0 - h / 42.0 * (1.0 - h / 72.0 * (1.0 - h / 110.0)))));
  let c = 1.0 - h / 2.0 * (1.0 - h / 12.0 * (1.0 - h / 30.0 * (1.0 - h / 56.0 * (1.0 - h / 90.0 * (1.0 - h / 132.0)))));
  return vec2f(1.0 - 2.0 * s * s, 2.0 * s * c);
}

// The rotation matrix of Euler angles: degrees about x, then y, then z.
fn rotation_of(angles: vec3f) -> mat3x3f {
  let r = radians(angles);
  return turn_about(vec3f(0.0, 0.0, 1.0), r.z) * turn_about(vec3f(0.0, 1.0, 0.0), r.y)
    * turn_about(vec3f(1.0, 0.0, 0.0), r.x);
}

fn rotate(v: vec3f, angles: vec3f) -> vec3f {
  return rotation_of(angles) * v;
}

// The matrix is given by its rows. A singular one gives zeros.
fn affine_inverse(rows: mat3x4f) -> mat3x4f {
  let adjugate = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
    cross(rows[0].xyz, rows[1].xyz));
  let det = dot(rows[0].xyz, adjugate[0]);
  let inverse = adjugate * select(1.0 / det, 0.0, det == 0.0);
  return transpose(mat4x3f(inverse[0], inverse[1], inverse[2], inverse * -vec3f(rows[0].w, rows[1].w, rows[2].w)));
}

// Uses the inverse transpose, which is correct under non-uniform scale.
fn transform_normal(rows: mat3x4f, normal: vec3f) -> vec3f {
  return normalize_or((affine_inverse(rows) * normal).xyz, normal);
}

// The largest finite half float.
const MAX_HALF_FLOAT = 65504.0;

fn to_count(x: f32) -> u32 {
  return select(0u, u32(clamp(floor(x), 0.0, 4e9)), is_finite(x));
}

// Of linear Rec. 709 colour.
fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}
