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
  let basis = rotation_of(rotation);
  let start = (move_start - center) * basis;
  let path = (p.position - move_start) * basis;
  let outside = abs(start) - half_size;
  var toi = 0.0;
  var axis = largest_axis(outside);
  if largest_of(outside) > 0.0 {
    // The slab test.
    let abs_path = max(abs(path), vec3f(1e-15));
    let ahead = select(-start, start, path < vec3f());
    let enter = (ahead - half_size) / abs_path;
    toi = largest_of(enter);
    axis = largest_axis(enter);
    if toi < 0.0 || toi > 1.0 || any((ahead + half_size) / abs_path < vec3f(toi)) {
      return Contact();
    }
  }
  let outward = axis * select(vec3f(1.0), vec3f(-1.0), start < vec3f());
  let point = select(start + toi * path, outward * half_size, axis > vec3f());
  return contact_at(toi, center + basis * point, basis * outward, bounce, friction, kill);
}
