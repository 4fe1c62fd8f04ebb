//! help = "Gives the back of a mesh, a sheet or a 3D billboard a colour of its own."
//! keys.color = { default = [0.5, 0.5, 0.5], min = 0, help = "It replaces the colour. Its alpha multiplies the surface's." }
fn back_face(surface: Surface, color: vec4f) -> Surface {
  var s = surface;
  s.color = select(vec4f(color.rgb, s.color.a * color.a), s.color, s.front);
  return s;
}
