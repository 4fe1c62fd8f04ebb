//! help = "Adds a start velocity in one direction, spread evenly over a cone."
//! list = "spawn"
//! keys.direction = { default = [0, 1, 0], help = "The cone's axis; its length does not matter." }
//! keys.speed = { default = 1, help = "Units a second." }
//! keys.spread = { default = 0, min = 0, max = 180, help = "Degrees from the axis to the cone's side." }
//! keys.planar = { default = false, help = "Spread over a fan in the xy plane, for 2D." }
fn directional_velocity(particle: Particle, direction: vec3f, speed: f32, spread: f32, planar: bool) -> Particle {
  var p = particle;
  let axis = normalize_or(direction, vec3f(0.0, 1.0, 0.0));
  let chance = random();
  if planar {
    let turn = radians(spread) * (2.0 * chance - 1.0);
    p.velocity += speed * vec3f(axis.xy * cos(turn) + vec2f(-axis.y, axis.x) * sin(turn), axis.z);
  } else {
    let half_chord = sin(0.5 * radians(spread));
    p.velocity += speed * (frame_around(axis) * on_unit_sphere(1.0 - 2.0 * half_chord * half_chord * chance, random()));
  }
  return p;
}
