//! help = "Makes each birth a beam between two points, for a ribbon draw: a laser, or with jitter a lightning bolt. p.along runs from 0 at its start to 1 at its end."
//! list = "update"
//! strand_length = "nodes"
//! keys.start = { default = [-1, 0, 0], help = "One end, in the emitter's space." }
//! keys.end = { default = [1, 0, 0], help = "The other end." }
//! keys.jitter = { default = 0, min = 0, help = "How far it strays from the straight line, as a fraction of its length." }
//! keys.roughness = { default = 0.6, min = 0, max = 1, help = "The size of each level of kinks, relative to the level that is twice as long." }
//! keys.frequency = { default = 15, min = 0, help = "New shapes a second; 0 keeps the first." }
//! keys.nodes = { default = 65, min = 2, max = 4097, help = "The particles in one beam. A constant." }
fn beam(particle: Particle, start: vec3f, end: vec3f, jitter: f32, roughness: f32, frequency: f32, nodes: u32) -> Particle {
  // Keeps rounding from deciding the shape of a frame that falls exactly on a change.
  const CHANGE_MARGIN = 1e-3;
  var p = particle;
  let node = p.id % nodes;
  let along = f32(node) / f32(nodes - 1u);
  let seed = hash(random_bits() + to_count(p.age * frequency + CHANGE_MARGIN));
  let offset = displacement(along, nodes - 1u, roughness, seed);
  // Projected and not built from a basis, which would flip as the ends move.
  let axis = normalize_or(end - start, vec3f());
  let sideways = (offset - axis * dot(offset, axis)) * (jitter * distance(start, end));
  p.position = select(start + (end - start) * along + sideways, end, node == nodes - 1u);
  p.velocity = vec3f();
  return p;
}

// Midpoint displacement, as a sum of hat functions, so that each node finds its own. It is 0 at both ends. Fournier,
// Fussell and Carpenter, "Computer Rendering of Stochastic Models", 1982.
fn displacement(along: f32, segments: u32, roughness: f32, seed: u32) -> vec3f {
  var sum = vec3f();
  var amplitude = 1.0;
  for (var spans = 1u; spans < segments; spans *= 2u) {
    let x = along * f32(spans);
    let bits = hash(seed + hash(spans + u32(x)));
    let midpoint = vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 511.5 - 1.0;
    sum += midpoint * (amplitude * (1.0 - abs(2.0 * fract(x) - 1.0)));
    amplitude *= roughness;
  }
  return sum;
}
