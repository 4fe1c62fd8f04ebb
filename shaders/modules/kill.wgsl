//! help = "Kills a particle. Give it a `when`."
//! list = "update"
//! keys.when = { example = '"p.age > 0.5"' }
fn kill(particle: Particle) -> Particle {
  var p = particle;
  p.alive = false;
  return p;
}
