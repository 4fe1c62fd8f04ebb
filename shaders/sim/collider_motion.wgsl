// How a collider has moved, and grown, in the time of a particle's move.
#import "lib/math.wgsl"

struct ColliderMotion {
  // Where it has arrived.
  center: vec3f,
  shift: vec3f,
  // The axis through its centre, times the radians that it has turned.
  spin: vec3f,
  // What its size has been multiplied by.
  growth: f32,
}

// Limited, since a size may be zero.
fn growth_between(before: f32, after: f32) -> f32 {
  return select(clamp(after / max(before, 1e-20), 1e-2, 1e2), 1.0, before == after);
}

// `sine` lies along the axis.
fn spin_of(sine: vec3f, cosine: f32) -> vec3f {
  let size = length(sine);
  if size < 1e-15 {
    return vec3f();
  }
  return sine * (atan2(size, cosine) / size);
}

fn spin_between_angles(before: vec3f, after: vec3f) -> vec3f {
  if all(before == after) {
    return vec3f();
  }
  let m = rotation_of(after) * transpose(rotation_of(before));
  return spin_of(vec3f(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x), m[0].x + m[1].y + m[2].z - 1.0);
}

fn spin_between_facings(before: vec3f, after: vec3f) -> vec3f {
  return spin_of(cross(before, after - before), dot(before, after));
}

// How far a share of the turn and of the growth takes a point that is fixed to the collider.
fn swing(travel: ColliderMotion, point: vec3f, share: f32) -> vec3f {
  let angle = length(travel.spin);
  if angle == 0.0 && travel.growth == 1.0 {
    return vec3f();
  }
  let arm = point - travel.center;
  let growth = select(pow(travel.growth, share), 1.0, travel.growth == 1.0);
  return turn_about(travel.spin / max(angle, 1e-30), angle * share) * arm * growth - arm;
}
