//! help = "Adds an initial velocity in one direction, spread uniformly over a cone."
//! list = "spawn"
//! keys.direction = { default = [0, 1, 0], help = "The cone's axis; its length does not matter." }
//! keys.speed = { default = 1, help = "Units a second." }
//! keys.spread = { default = 0, min = 0, max = 180, help = "The cone's half angle, in degrees." }
//! keys.planar = { default = false, help = "Spread over a fan in the xy plane, for 2D." }
fn directional_velocity(particle: Particle, direction: vec3f, speed: f32, spread: f32, planar: bool) -> Particle {
  var p = particle;
  let axis = normalize_or(direction, vec3f(0.0, 1.0, 0.0));
  let u = random();
  if planar {
    let angle = radians(spread) * (2.0 * u - 1.0);
    p.velocity += speed * vec3f(axis.xy * cos(angle) + vec2f(-axis.y, axis.x) * sin(angle), axis.z);
  } else {
    let half_chord = sin(0.5 * radians(spread));
    p.velocity += speed * (frame_around(axis) * on_unit_sphere(1.0 - 2.0 * half_chord * half_chord * u, random()));
  }
  return p;
}
