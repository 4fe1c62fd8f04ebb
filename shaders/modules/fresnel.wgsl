//! help = "A rim glow, where the surface turns away from the camera: by (1 - cosine) to a power."
//! keys.color = { default = [1, 1, 1], min = 0, help = "Emissive colour at the rim." }
//! keys.power = { default = 3, min = 0, help = "A higher one gives a thinner rim." }
//! keys.center_opacity = { default = 1, min = 0, help = "Multiplies the alpha where it faces the camera." }
//! keys.rim_opacity = { default = 1, min = 0, help = "Multiplies the alpha at the rim." }
fn fresnel(surface: Surface, color: vec4f, power: f32, center_opacity: f32, rim_opacity: f32) -> Surface {
  var s = surface;
  let cosine = abs(dot(s.normal, normalize_or(camera.position - s.position, s.normal)));
  let rim = pow(clamp(1.0 - cosine, 1e-6, 1.0), power);
  s.glow += color.rgb * rim;
  s.color.a *= mix(center_opacity, rim_opacity, rim);
  return s;
}
