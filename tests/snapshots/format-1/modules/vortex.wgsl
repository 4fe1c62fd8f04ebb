//! help = "Whirls particles around a line: drag, in air that turns."
//! keys.center = { default = [0, 0, 0], help = "Any point on the line." }
//! keys.axis = { default = [0, 1, 0], help = "The air turns anticlockwise, seen from here; a 2D effect wants [0, 0, 1]." }
//! keys.speed = { default = 2, help = "Of the air, at the radius." }
//! keys.radius = { default = 1, min = 0, help = "The air is fastest at this distance. It is still on the line, and slows beyond." }
//! keys.rate = { default = 4, min = 0, help = "How quickly particles follow the air. The lower, the more they are flung outward." }
fn vortex(p: Particle, center: vec3f, axis: vec3f, speed: f32, radius: f32, rate: f32) -> Force {
  let around = cross(normalize_or(axis, vec3f(0.0, 1.0, 0.0)), p.position - center);
  // The Burnham-Hallock profile.
  let air = around * (2.0 * speed * radius / max(radius * radius + dot(around, around), 1e-30));
  return Force(air * rate, rate);
}
