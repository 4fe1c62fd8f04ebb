//! help = "An infinite plane, such as a floor or a wall. Everything behind it is solid."
//! anchors = ["point"]
//! facing = "normal"
//! keys.point = { default = [0, 0, 0], help = "Any point on it." }
//! keys.normal = { default = [0, 1, 0], help = "The direction that it faces." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_plane(p: Particle, point: vec3f, normal: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  return with_material(plane_contact(p.position, point, normal), bounce, friction, kill);
}
