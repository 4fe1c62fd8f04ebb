//! help = "Ends a particle's life. Give it a `when`."
//! list = "update"
fn kill(particle: Particle) -> Particle {
  var p = particle;
  p.alive = false;
  return p;
}
