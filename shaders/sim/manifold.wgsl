// A particle's contact manifold: up to three planes that it rests against in one move. They are solved together, since
// answering one at a time never settles in a crease or a corner, where each pushes the particle into another.
#import "lib/effect.wgsl"

// Each vector has a component for each plane, the newest first. A plane that is not there has a normal of zero.
struct Manifold {
  // The particle's, before any of the planes acted.
  position: vec3f,
  velocity: vec3f,
  normals: mat3x3f,
  // Of that position and velocity, into the planes.
  depths: vec3f,
  speeds: vec3f,
  frictions: vec3f,
  // Whether the second plane pushed less than the third in the last solution.
  second_is_weakest: bool,
}

// What friction takes from a sliding velocity, if it can take `limit` at most.
fn coulomb_braking(sliding: vec3f, limit: f32) -> vec3f {
  return normalize_or(sliding, vec3f()) * min(length(sliding), limit);
}

// In place of the weaker of the two older planes.
fn add_plane(manifold: ptr<function, Manifold>, point: vec3f, normal: vec3f, velocity: vec3f, friction: f32) {
  var m = *manifold;
  let third = m.second_is_weakest;
  m.normals = mat3x3f(normal, m.normals[0], select(m.normals[1], m.normals[2], third));
  m.depths = vec3f(dot(point - m.position, normal), select(m.depths.xy, m.depths.xz, third));
  m.speeds = vec3f(dot(velocity - m.velocity, normal), select(m.speeds.xy, m.speeds.xz, third));
  m.frictions = vec3f(friction, select(m.frictions.xy, m.frictions.xz, third));
  *manifold = m;
}

// The least pushes along the normals, none negative, whose sum goes at least `needs` along each. This linear
// complementarity problem is small enough to try every active set. If planes leave no room, the newest has its way.
fn least_pushes(normals: mat3x3f, needs: vec3f) -> vec3f {
  let gram = transpose(normals) * normals;
  let tolerance = 1e-5 * largest_of(needs);
  for (var bits = 0u; bits < 8u; bits++) {
    let on = vec3f((vec3u(bits) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let a = select(vec3f(1.0, 0.0, 0.0), gram[0] * on, on.x > 0.0);
    let b = select(vec3f(0.0, 1.0, 0.0), gram[1] * on, on.y > 0.0);
    let c = select(vec3f(0.0, 0.0, 1.0), gram[2] * on, on.z > 0.0);
    let volume = dot(a, cross(b, c));
    let pushes = (needs * on) * mat3x3f(cross(b, c), cross(c, a), cross(a, b)) / max(volume, 1e-5);
    if volume > 1e-5 && all(pushes >= vec3f()) && largest_of((needs - gram * pushes) * (1.0 - on)) <= abs(tolerance) {
      return pushes;
    }
  }
  return vec3f(max(needs.x, 0.0), 0.0, 0.0);
}

fn solve_manifold(manifold: ptr<function, Manifold>, particle: Particle, surface_velocity: vec3f) -> Particle {
  let m = *manifold;
  var p = particle;
  let pushes = least_pushes(m.normals, m.speeds);
  p.velocity = m.velocity + m.normals * pushes;
  let braking = coulomb_braking(p.velocity - surface_velocity, dot(m.frictions, pushes));
  p.velocity -= braking;

  let held_back = braking * clamp(largest_of(m.depths) / max(largest_of(m.speeds), 1e-30), 0.0, dt);
  // A little more than is needed, or rounding would leave the particle to meet the same planes again.
  let spare = 3e-5 * largest_of(m.depths) * vec3f(1.0, 1.0, dot(m.normals[2], m.normals[2]));
  let lifts = least_pushes(m.normals, m.depths + held_back * m.normals + spare);
  p.position = m.position - held_back + m.normals * lifts;
  (*manifold).second_is_weakest = lifts.y < lifts.z;
  return p;
}
