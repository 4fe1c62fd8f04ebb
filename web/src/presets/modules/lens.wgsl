//! help = "A light that is out of focus: a disc with a brighter rim."
//! keys.blur = { help = "The width of its edge, as a fraction of its radius." }
fn lens(surface: Surface, blur: f32) -> Surface {
  var s = surface;
  let radius = length(2.0 * s.uv - 1.0);
  let rim = mix(1.0, 0.68 + 0.32 * pow(radius, 5.0), saturate(1.0 - 2.0 * blur));
  s.color.a *= rim * (1.0 - smoothstep(1.0 - blur, 1.0, radius));
  return s;
}
