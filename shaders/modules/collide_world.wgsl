//! help = "World collision: the planes, spheres, boxes and capsules that the host has given the engine, which all effects share."
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_world(p: Particle, bounce: f32, friction: f32, kill: bool) -> Contact {
  return with_material(world_contact(p), bounce, friction, kill);
}
