//! help = "Fades what is near the camera, so that it does not fill the screen or clip."
//! keys.near = { default = 0.5, min = 0, help = "The distance within which it is invisible." }
//! keys.far = { default = 2, min = 0, at_least = "near", help = "The distance from which it is whole." }
fn camera_fade(surface: Surface, near: f32, far: f32) -> Surface {
  var s = surface;
  s.color.a *= saturate((distance(s.position, camera.position) - near) / max(far - near, 1e-6));
  return s;
}
