//! help = "A blade's trail on a square billboard: a streaked crescent that ends at the blade. Its heat, from 0 to 1, is in the colour, for a gradient_map."
//! keys.head = { default = 90, help = "The blade's angle, in degrees anticlockwise from +x." }
//! keys.arc = { default = 200, min = 1, max = 360, help = "The degrees that the trail extends behind it." }
//! keys.width = { default = 0.5, min = 0.001, max = 1, help = "At its widest, as a fraction of the radius." }
//! keys.erosion = { default = 0, min = 0, max = 1, help = "At 1 it is gone." }
//! keys.seed = { default = 0, help = "Varies the streaks." }
fn crescent(surface: Surface, head: f32, arc: f32, width: f32, erosion: f32, seed: f32) -> Surface {
  var s = surface;
  let at = (2.0 * s.uv - 1.0) * vec2f(1.0, -1.0);
  let behind = 360.0 * fract((head - degrees(atan2(at.y, at.x))) / 360.0);
  let along = saturate(behind / arc);
  let inset = 0.98 - length(at);
  let taper = sqrt(saturate(along / 0.16)) * (1.0 - along * along) * (1.0 - 0.5 * along);
  let across = max(inset, 0.0) / max(width * taper, 1e-4);
  let angle = radians(head - behind);
  let streaks = 0.6 * noise(vec3f(17.0 * inset + 2.0 * erosion, 1.1 * angle, seed)) + 0.4 * noise(vec3f(55.0 * inset, 2.0 * angle, seed + 5.0));
  let body = saturate(1.0 - across);
  let heat = body * (0.62 + 0.38 * body * body * body) * (1.0 - 0.45 * along) + streaks * (0.1 + 0.5 * min(across, 1.0) + 0.6 * erosion) * saturate(4.0 * body)
    - erosion * (1.05 + 0.6 * along);
  s.color = vec4f(vec3f(saturate(heat)), s.color.a * smoothstep(0.0, 0.008, inset) * smoothstep(0.0, 0.06, heat));
  return s;
}
