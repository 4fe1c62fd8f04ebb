//! help = "Spawns particles uniformly on a flat ring."
//! list = "spawn"
//! keys.radius = { default = 1, min = 0, help = "The distance to the middle of the band." }
//! keys.width = { default = 0, min = 0, help = "The band's width; 0 is a circle." }
//! keys.normal = { default = [0, 1, 0], help = "The direction that it faces; a 2D effect needs [0, 0, 1]." }
fn ring(particle: Particle, radius: f32, width: f32, normal: vec3f) -> Particle {
  var p = particle;
  let inner = max(radius - 0.5 * width, 0.0);
  let outer = radius + 0.5 * width;
  shape.normal = normalize_or(normal, vec3f(0.0, 1.0, 0.0));
  let outward = frame_around(shape.normal) * on_unit_sphere(0.0, random());
  p.position += outward * sqrt(mix(inner * inner, outer * outer, random()));
  return p;
}
