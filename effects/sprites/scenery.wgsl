//! help = "Sets shape.color to one pixel of a picture of paint-scenery.toml."
//! list = "spawn"
//! keys.picture = { help = "Mist, cobble, ripple or whirl, from 0." }
//! keys.at = { help = "The pixel's place, from -1 to 1, with y down." }

fn slope(cell: vec2f, at: vec2f) -> f32 {
  let bits = bitcast<vec2u>(vec2i(cell));
  let angle = TAU * unit_float(hash(bits.x + hash(bits.y + 77u)));
  return dot(vec2f(cos(angle), sin(angle)), at - cell);
}

fn noise(at: vec2f) -> f32 {
  let cell = floor(at);
  let f = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
  let low = mix(slope(cell, at), slope(cell + vec2f(1, 0), at), f.x);
  let high = mix(slope(cell + vec2f(0, 1), at), slope(cell + 1.0, at), f.x);
  return mix(low, high, f.y);
}

fn clouds(at: vec2f) -> f32 {
  var sum = 0.0;
  for (var scale = 1.0; scale < 20.0; scale *= 2.0) {
    sum += noise(at * scale + 3.7 * scale) * pow(scale, -0.8);
  }
  return sum;
}

fn mist(at: vec2f) -> f32 {
  let warped = at + 0.3 * vec2f(noise(at * 2.0 + 9.0), noise(at * 2.0 - 5.0));
  return pow(saturate(1.0 - dot(at, at)), 2.0) * pow(saturate(0.6 + 0.9 * clouds(warped * 2.2)), 2.0);
}

// A wet stone, with a highlight on its far edge.
fn cobble(at: vec2f) -> f32 {
  let edge = pow(pow(abs(at.x), 5.0) + pow(abs(at.y), 5.0), 0.2) + 0.12 * noise(at * 1.6 + 4.0);
  let shoulder = smoothstep(0.45, 0.85, edge) * saturate(-at.y);
  return (1.0 - smoothstep(0.78, 0.95, edge)) * (0.3 + 0.55 * shoulder) * (1.0 + 1.1 * clouds(at * 2.5));
}

fn ripple(at: vec2f) -> f32 {
  let off = (length(at) - vec3f(0.92, 0.7, 0.5)) / 0.035;
  return dot(exp(-off * off), vec3f(1.0, 0.45, 0.15)) * (0.35 + 0.65 * abs(normalize(at).y));
}

// Veins of noise, wound into a spiral.
fn whirl(at: vec2f) -> f32 {
  let r = length(at);
  let angle = atan2(at.y, at.x) - 2.6 * log(r + 0.03);
  let wound = vec2f(cos(angle), sin(angle)) * (0.6 + 1.5 * r);
  let veins = pow(saturate(1.0 - 2.0 * abs(clouds(wound + 0.1 * noise(at * 7.0)))), 4.0);
  return veins * saturate(0.55 + 1.3 * noise(wound * 0.9 + 8.0)) * smoothstep(0.0, 0.3, 1.0 - r) * smoothstep(0.0, 0.25, r);
}

fn scenery(p: Particle, picture: u32, at: vec3f) -> Particle {
  let all = vec4f(mist(at.xy), cobble(at.xy), ripple(at.xy), whirl(at.xy));
  shape.color = vec4f(1.0, 1.0, 1.0, saturate(all[picture]));
  return p;
}
