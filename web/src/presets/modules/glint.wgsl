//! help = "A four-pointed star with a halo and a pale centre."
//! keys.width = { help = "The billboard's, in pixels." }
fn glint(surface: Surface, width: f32) -> Surface {
  var s = surface;
  let at = abs(2.0 * s.uv - 1.0);
  // A superellipse with an exponent of a half, whose arms are widened by a part of a pixel so that they do not alias.
  let arm = max(at - 0.7 / max(width, 1.0), vec2f());
  let star = saturate((0.97 - sqrt(arm.x) - sqrt(arm.y)) * 0.4 * width);
  let halo = saturate(1.0 - length(at));
  let core = saturate(1.0 - 4.5 * length(at));
  s.color = vec4f(mix(s.color.rgb, vec3f(1.0), 0.9 * core), s.color.a * max(star, 0.5 * halo * halo * halo));
  return s;
}
