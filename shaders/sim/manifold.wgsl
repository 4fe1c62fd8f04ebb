// A particle's contact manifold: up to three planes that it rests against in one move. They are solved together, since
// resolving one at a time never converges in a crease or a corner, where each pushes the particle into another.
#import "lib/effect.wgsl"

// Each vector has a component for each plane, the newest first. An unused plane has a zero normal.
struct Manifold {
  // The particle's, before any response.
  position: vec3f,
  velocity: vec3f,
  normals: mat3x3f,
  // The penetration depth and the approach speed for each plane.
  depths: vec3f,
  speeds: vec3f,
  frictions: vec3f,
  // Whether the second plane's correction was less than the third's in the last solution.
  second_is_weakest: bool,
}

// The friction impulse that opposes a tangential velocity, clamped to `limit`.
fn coulomb_friction(sliding: vec3f, limit: f32) -> vec3f {
  return normalize_or(sliding, vec3f()) * min(length(sliding), limit);
}

// Replaces the weaker of the two older planes.
fn add_plane(manifold: ptr<function, Manifold>, point: vec3f, normal: vec3f, velocity: vec3f, friction: f32) {
  var m = *manifold;
  let keeps_third = m.second_is_weakest;
  m.normals = mat3x3f(normal, m.normals[0], select(m.normals[1], m.normals[2], keeps_third));
  m.depths = vec3f(dot(point - m.position, normal), select(m.depths.xy, m.depths.xz, keeps_third));
  m.speeds = vec3f(dot(velocity - m.velocity, normal), select(m.speeds.xy, m.speeds.xz, keeps_third));
  m.frictions = vec3f(friction, select(m.frictions.xy, m.frictions.xz, keeps_third));
  *manifold = m;
}

// The smallest non-negative impulses along the normals whose sum is at least `required` along each. This linear
// complementarity problem (LCP) is small enough to try every active set. If it is infeasible, only the newest plane is
// satisfied.
fn solve_lcp(normals: mat3x3f, required: vec3f) -> vec3f {
  const MIN_DETERMINANT = 1e-5;
  let gram = transpose(normals) * normals;
  let tolerance = 1e-5 * largest_of(required);
  for (var bits = 0u; bits < 8u; bits++) {
    let is_active = vec3f((vec3u(bits) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let a = select(vec3f(1.0, 0.0, 0.0), gram[0] * is_active, is_active.x > 0.0);
    let b = select(vec3f(0.0, 1.0, 0.0), gram[1] * is_active, is_active.y > 0.0);
    let c = select(vec3f(0.0, 0.0, 1.0), gram[2] * is_active, is_active.z > 0.0);
    let det = dot(a, cross(b, c));
    let impulses = (required * is_active) * mat3x3f(cross(b, c), cross(c, a), cross(a, b)) / max(det, MIN_DETERMINANT);
    if det > MIN_DETERMINANT && all(impulses >= vec3f())
        && largest_of((required - gram * impulses) * (1.0 - is_active)) <= abs(tolerance) {
      return impulses;
    }
  }
  return vec3f(max(required.x, 0.0), 0.0, 0.0);
}

fn solve_manifold(manifold: ptr<function, Manifold>, particle: Particle, surface_velocity: vec3f) -> Particle {
  let m = *manifold;
  var p = particle;
  let impulses = solve_lcp(m.normals, m.speeds);
  p.velocity = m.velocity + m.normals * impulses;
  let friction_impulse = coulomb_friction(p.velocity - surface_velocity, dot(m.frictions, impulses));
  p.velocity -= friction_impulse;

  let friction_offset = friction_impulse * clamp(largest_of(m.depths) / max(largest_of(m.speeds), 1e-30), 0.0, dt);
  // Slightly more than is needed, or rounding error would give the same contacts again.
  let slop = 3e-5 * largest_of(m.depths) * vec3f(1.0, 1.0, dot(m.normals[2], m.normals[2]));
  let corrections = solve_lcp(m.normals, m.depths + friction_offset * m.normals + slop);
  p.position = m.position - friction_offset + m.normals * corrections;
  (*manifold).second_is_weakest = corrections.y < corrections.z;
  return p;
}
