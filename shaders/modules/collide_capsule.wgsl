//! help = "A solid capsule: a cylinder with round ends."
//! anchors = ["start", "end"]
//! keys.start = { default = [0, -0.5, 0], help = "The centre of one end." }
//! keys.end = { default = [0, 0.5, 0], help = "The centre of the other end." }
//! keys.radius = { default = 0.5, min = 0, help = "The capsule's radius." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_capsule(p: Particle, start: vec3f, end: vec3f, radius: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  return with_material(capsule_contact(p.position, start, end, radius), bounce, friction, kill);
}
