//! help = "Spawns particles uniformly along a line."
//! list = "spawn"
//! keys.start = { default = [-1, 0, 0], help = "One end, relative to the emitter." }
//! keys.end = { default = [1, 0, 0], help = "The other end." }
fn line(particle: Particle, start: vec3f, end: vec3f) -> Particle {
  var p = particle;
  p.position += mix(start, end, random());
  return p;
}
