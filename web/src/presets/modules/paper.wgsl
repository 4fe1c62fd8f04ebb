//! help = "Cuts a piece of confetti from a tumbling billboard, and shades it as curled, glossy paper."
//! keys.cut = { help = "0 for a rectangle, 1 for a disc, 2 for a coiled streamer." }
//! keys.width = { help = "The billboard's, in pixels." }
//! keys.phase = { help = "Of its flexing, in radians." }
fn paper(surface: Surface, cut: f32, width: f32, phase: f32) -> Surface {
  var s = surface;
  let at = 2.0 * s.uv - 1.0;
  var inside: f32;
  var bend = 0.55 * at.y * sin(phase);
  if cut < 0.5 {
    let bow = 0.22 * sin(phase) * (at.y * at.y - 0.5);
    inside = min(0.78 - abs(at.x + bow), 1.5 * (0.94 - abs(at.y)));
  } else if cut < 1.5 {
    inside = 0.9 - length(at);
  } else {
    let turn = 8.0 * at.y + 1.5 * phase;
    inside = min(0.3 - abs(at.x - 0.6 * sin(turn)) / (1.0 + 0.35 * abs(cos(turn))), 4.0 * (0.97 - abs(at.y)));
    bend = 1.3 * cos(turn);
  }
  s.color.a *= saturate(0.5 + 0.6 * inside * width * max(abs(s.normal.z), 0.4));

  // Paper that faces the viewer has exactly its own colour.
  let normal = normalize(s.normal + bend * s.bitangent);
  let shade = mix(0.66, 1.0, smoothstep(0.1, 0.72, abs(normal.z)));
  let gloss = smoothstep(0.88, 1.0, dot(normal, vec3f(-0.45, -0.6, 0.66)));
  s.color = vec4f(mix(s.color.rgb * shade, vec3f(1.0), 0.5 * gloss), s.color.a);
  return s;
}
