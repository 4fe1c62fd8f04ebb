//! help = "A solid box."
//! anchors = ["center"]
//! angles = "rotation"
//! keys.center = { default = [0, 0, 0], help = "Where it is." }
//! keys.size = { default = [1, 1, 1], min = 0, help = "Full extents. With z = 0 it is a 2D box, which has no front or back." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_box(p: Particle, center: vec3f, size: vec3f, rotation: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  let reach = 0.5 * vec3f(size.xy, select(size.z, 1e20, size.z == 0.0));
  let turn = rotation_of(rotation);
  let start = (move_start - center) * turn;
  let path = (p.position - move_start) * turn;
  let outside = abs(start) - reach;
  var share = 0.0;
  var axis = largest_axis(outside);
  if largest_of(outside) > 0.0 {
    let pace = max(abs(path), vec3f(1e-15));
    let ahead = select(-start, start, path < vec3f());
    let enter = (ahead - reach) / pace;
    share = largest_of(enter);
    axis = largest_axis(enter);
    if share < 0.0 || share > 1.0 || any((ahead + reach) / pace < vec3f(share)) {
      return Contact();
    }
  }
  let outward = axis * select(vec3f(1.0), vec3f(-1.0), start < vec3f());
  let place = select(start + share * path, outward * reach, axis > vec3f());
  return contact_at(share, center + turn * place, turn * outward, bounce, friction, kill);
}
