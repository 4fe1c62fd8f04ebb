//! help = "Spawns particles uniformly in a box."
//! list = "spawn"
//! keys.size = { default = [1, 1, 1], min = 0, help = "Full extents, centred on the emitter." }
fn box(particle: Particle, size: vec3f) -> Particle {
  var p = particle;
  p.position += size * (vec3f(random(), random(), random()) - 0.5);
  return p;
}
