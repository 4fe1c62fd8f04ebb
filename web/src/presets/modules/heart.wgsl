//! help = "A heart, with a shaded rim and a highlight."
//! keys.width = { help = "The billboard's, in pixels." }
fn heart(surface: Surface, width: f32) -> Surface {
  var s = surface;
  let at = 2.0 * s.uv - 1.0;
  // Each half is an ellipse that is sheared upwards, more steeply near the middle.
  let x = abs(at.x);
  let y = at.y - 0.2 + 0.62 * (sqrt(x + 0.04) - 0.2);
  let inside = 1.0 - length(vec2f(x / 0.9, y / 0.7));
  let shade = 1.0 - 0.2 * smoothstep(0.45, 1.0, 1.0 - inside) * saturate(0.5 + 0.6 * (at.x + at.y));
  let highlight = 1.0 - smoothstep(0.02, 0.24, length(at - vec2f(-0.46, -0.38)));
  let coverage = saturate(0.5 + 0.36 * inside * width);
  s.color = vec4f(mix(s.color.rgb * shade, vec3f(1.0), 0.6 * highlight), s.color.a * coverage);
  return s;
}
