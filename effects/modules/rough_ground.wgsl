//! help = "Bump-maps level ground with drifts, ripples and grain, for snow or soil."
//! keys.strength = { default = 1, min = 0, help = "Multiplies the slopes." }
fn rough_ground(surface: Surface, strength: f32) -> Surface {
  const STEP = 0.01;
  var s = surface;
  let at = s.position.xz;
  // Fine detail fades with distance, against aliasing.
  let detail = 1.0 - smoothstep(4.0, 18.0, distance(camera.position, s.position));
  let here = ground_height(at, detail);
  let slope = strength / STEP * (vec2f(ground_height(at + vec2f(STEP, 0.0), detail), ground_height(at + vec2f(0.0, STEP), detail)) - here);
  s.normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
  return s;
}

fn ground_height(at: vec2f, detail: f32) -> f32 {
  let drift = noise(vec3f(0.55 * at, 0.5));
  return 0.3 * drift + detail * (0.045 * noise(vec3f(at * vec2f(1.6, 3.4) + drift, 4.5)) + 0.006 * noise(vec3f(9.0 * at.x + 6.0 * at.y, 9.0 * at.y - 6.0 * at.x, 8.5 + 3.0 * at.x)));
}
