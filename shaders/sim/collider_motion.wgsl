// A collider's translation, rotation and scaling during a particle's move.
#import "lib/math.wgsl"

struct ColliderMotion {
  // At the end of the move.
  center: vec3f,
  shift: vec3f,
  // A rotation vector: the axis through `center`, times the angle in radians.
  rotation: vec3f,
  // The ratio of its final scale to its initial one.
  scale_factor: f32,
}

// Clamped, since a scale may be zero.
fn scale_ratio(before: f32, after: f32) -> f32 {
  return select(clamp(after / max(before, 1e-20), 1e-2, 1e2), 1.0, before == after);
}

// `sine` is the axis times the sine of the angle.
fn rotation_vector(sine: vec3f, cosine: f32) -> vec3f {
  let magnitude = length(sine);
  if magnitude < 1e-15 {
    return vec3f();
  }
  return sine * (atan2(magnitude, cosine) / magnitude);
}

fn rotation_between_angles(before: vec3f, after: vec3f) -> vec3f {
  if all(before == after) {
    return vec3f();
  }
  let m = rotation_of(after) * transpose(rotation_of(before));
  return rotation_vector(vec3f(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x), m[0].x + m[1].y + m[2].z - 1.0);
}

fn rotation_between_facings(before: vec3f, after: vec3f) -> vec3f {
  return rotation_vector(cross(before, after - before), dot(before, after));
}

// The displacement of a point fixed to the collider, by a fraction of its rotation and scaling.
fn displacement_about_center(motion: ColliderMotion, point: vec3f, fraction: f32) -> vec3f {
  let angle = length(motion.rotation);
  if angle == 0.0 && motion.scale_factor == 1.0 {
    return vec3f();
  }
  let arm = point - motion.center;
  let scale_factor = select(pow(motion.scale_factor, fraction), 1.0, motion.scale_factor == 1.0);
  return turn_about(motion.rotation / max(angle, 1e-30), angle * fraction) * arm * scale_factor - arm;
}
