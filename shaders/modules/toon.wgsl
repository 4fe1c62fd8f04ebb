//! help = "Cel shading: the light on a lit draw comes in flat bands."
//! keys.bands = { default = 3, min = 2, max = 64, help = "How many, from unlit to fully lit." }
fn toon(surface: Surface, bands: f32) -> Surface {
  var s = surface;
  s.bands = bands;
  return s;
}
