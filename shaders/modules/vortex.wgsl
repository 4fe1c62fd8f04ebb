//! help = "Swirls particles around an axis, by drag towards rotating air."
//! keys.center = { default = [0, 0, 0], help = "Any point on the axis." }
//! keys.axis = { default = [0, 1, 0], help = "The air rotates anticlockwise, seen from this vector's tip; a 2D effect needs [0, 0, 1]." }
//! keys.speed = { default = 2, help = "The air's speed at the radius." }
//! keys.radius = { default = 1, min = 0, help = "The air is fastest at this distance. It is still on the axis, and slows beyond." }
//! keys.rate = { default = 4, min = 0, help = "How quickly particles follow the air. The lower, the more they are flung outward." }
fn vortex(p: Particle, center: vec3f, axis: vec3f, speed: f32, radius: f32, rate: f32) -> Force {
  let tangent = cross(normalize_or(axis, vec3f(0.0, 1.0, 0.0)), p.position - center);
  // The Burnham-Hallock profile.
  let air_velocity = tangent * (2.0 * speed * radius / max(radius * radius + dot(tangent, tangent), 1e-30));
  return Force(air_velocity * rate, rate);
}
