//! help = "A solid box."
//! anchors = ["center"]
//! angles = "rotation"
//! keys.center = { default = [0, 0, 0], help = "The centre's position." }
//! keys.size = { default = [1, 1, 1], min = 0, help = "Full extents. With z = 0 it is a 2D box, which has no front or back." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_box(p: Particle, center: vec3f, size: vec3f, rotation: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  let half_size = 0.5 * vec3f(size.xy, select(size.z, 1e20, size.z == 0.0));
  return with_material(box_contact(p.position, center, half_size, rotation_of(rotation)), bounce, friction, kill);
}
