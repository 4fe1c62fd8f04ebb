//! help = "A snowflake: a six-armed crystal, or a soft disc."
//! keys.width = { help = "The billboard's, in pixels." }
//! keys.crystal = { help = "0 for a disc. Above that, it varies the branches, up to 1." }
fn flake(surface: Surface, width: f32, crystal: f32) -> Surface {
  var s = surface;
  let at = 2.0 * s.uv - 1.0;
  let radius = length(at);
  if crystal == 0.0 {
    s.color.a *= 1.0 - smoothstep(0.35, 1.0, radius);
    return s;
  }
  // Folded so that x runs along the nearest arm.
  let angle = abs(fract(atan2(at.y, at.x + 1e-6) * 6.0 / TAU) - 0.5) * TAU / 6.0;
  let folded = radius * vec2f(cos(angle), sin(angle));
  let slant = vec2f(0.6, 0.8);
  let gap = min(distance_to(folded, vec2f(0.9, 0.0)), min(
    distance_to(folded - vec2f(0.22 + 0.16 * crystal, 0.0), 0.27 * slant),
    distance_to(folded - vec2f(0.62, 0.0), (0.26 - 0.12 * crystal) * slant)));
  s.color.a *= max(saturate(0.5 + 0.5 * width * (0.05 - gap)), 0.3 * saturate(1.0 - radius));
  return s;
}

// From a segment that starts at the origin.
fn distance_to(at: vec2f, end: vec2f) -> f32 {
  return distance(at, end * saturate(dot(at, end) / dot(end, end)));
}
