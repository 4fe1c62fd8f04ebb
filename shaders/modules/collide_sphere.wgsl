//! help = "A solid sphere."
//! anchors = ["center"]
//! keys.center = { default = [0, 0, 0], help = "The centre's position." }
//! keys.radius = { default = 1, min = 0, help = "The sphere's radius." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_sphere(p: Particle, center: vec3f, radius: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  return with_material(sphere_contact(p.position, center, radius), bounce, friction, kill);
}
