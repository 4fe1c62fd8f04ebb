//! help = "Sets the attribute 'tint' from the params color1 to color8. With no colours in use, it does nothing."
//! keys.at = { help = "The place in the palette, from 0 to 1." }
//! keys.gradient = { default = false, help = "Blends each colour into the next." }
fn palette(particle: Particle, at: f32, gradient: bool) -> Particle {
  var p = particle;
  var colors = array(params.color1, params.color2, params.color3, params.color4,
    params.color5, params.color6, params.color7, params.color8);
  let last = floor(params.colors) - 1.0;
  if last >= 0.0 {
    let index = clamp(select(floor(at * (last + 1.0)), at * last, gradient), 0.0, last);
    p.tint = mix(colors[u32(index)], colors[u32(ceil(index))], fract(index));
  }
  return p;
}
