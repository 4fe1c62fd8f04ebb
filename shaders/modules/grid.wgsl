//! help = "Spawns particles on a centred grid by their id, x fastest, starting over when it is full. shape.grid is then the position in it, from 0 to 1 along each axis."
//! list = "spawn"
//! keys.counts = { example = "[8, 8, 8]", min = 1, help = "Points along x, y and z; two numbers make one layer." }
//! keys.spacing = { default = 1, help = "The distance between points: one number, or one for each axis." }
fn grid(particle: Particle, counts: vec3u, spacing: vec3f) -> Particle {
  var p = particle;
  let cell = vec3u(p.id, p.id / counts.x, p.id / counts.x / counts.y) % counts;
  p.position += (vec3f(cell) - 0.5 * vec3f(counts - 1u)) * spacing;
  shape.grid = select(vec3f(cell) / vec3f(max(counts, vec3u(2u)) - 1u), vec3f(1.0),
    (cell + 1u == counts) & (cell > vec3u()));
  return p;
}
