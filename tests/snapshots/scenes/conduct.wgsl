//! help = "Diffuses heat between neighbours."
//! reach = "radius"
fn conduct(particle: Particle, radius: f32) -> Particle {
  var p = particle;
  for (var near = neighbours(radius); next_neighbour(&near);) {
    p.heat += (particle_of(near).heat - particle.heat) * (1.0 - near.distance / radius) * near.weight * dt;
  }
  return p;
}
