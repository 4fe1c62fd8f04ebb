//! help = "Sets shape.color to a pixel of one of the pictures of paint-elements.toml, encoded as sRGB."
//! list = "spawn"
//! keys.picture = { default = 0, help = "Which one." }

fn chance(cell: vec3f) -> vec3f {
  let c = bitcast<vec3u>(vec3i(cell));
  var h = (c.x * 0x8da6b343u) ^ (c.y * 0xd8163841u) ^ (c.z * 0xcb1ab31fu) ^ 0x68bc21ebu;
  h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
  h = (h ^ (h >> 13u)) * 0x297a2d39u;
  return vec3f(vec3u(h >> 2u, h >> 12u, h >> 22u) & vec3u(1023u)) / 1023.0;
}

fn column(cell: vec3f, next: f32, share: f32) -> vec3f {
  return mix(chance(cell), chance(vec3f(cell.x, next, cell.z)), share);
}

// Three channels of value noise, from -1 to 1, periodic along y.
fn looped(at: vec3f, period: f32) -> vec3f {
  var c = floor(at);
  let f = smoothstep(vec3f(0.0), vec3f(1.0), at - c);
  c.y -= period * floor((c.y + 0.5) / period);
  let next = select(c.y + 1.0, 0.0, c.y + 1.5 > period);
  let near = mix(column(c, next, f.y), column(c + vec3f(1, 0, 0), next, f.y), f.x);
  let far = mix(column(c + vec3f(0, 0, 1), next, f.y), column(c + vec3f(1, 0, 1), next, f.y), f.x);
  return 2.0 * mix(near, far, f.z) - 1.0;
}

fn noise(at: vec3f) -> vec3f {
  return looped(at, 256.0);
}

const TWIST = mat3x3f(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

fn fractal(at: vec3f) -> vec3f {
  return 0.55 * noise(at) + 0.3 * noise(TWIST * at * 2.1) + 0.17 * noise(at * 4.3) + 0.1 * noise(TWIST * at * 8.9);
}

// Worley (cellular) noise: the squared distances to the nearest two feature points.
fn cells(at: vec3f) -> vec2f {
  var nearest = vec2f(9.0);
  for (var i = 0u; i < 8u; i++) {
    let c = floor(at) + vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u));
    let way = c + 0.6 * (chance(c) - 0.5) - at;
    let d = dot(way, way);
    nearest = vec2f(min(nearest.x, d), min(nearest.y, max(nearest.x, d)));
  }
  return nearest;
}

// Flipbook coordinates: x and y within the frame, from -1 to 1 with y up, and the normalised frame index.
fn page(uv: vec2f, frames: vec2f) -> vec3f {
  let cell = floor(uv * frames);
  return vec3f((fract(uv * frames) - 0.5) * vec2f(2, -2), (cell.x + cell.y * frames.x) / (frames.x * frames.y));
}

fn fade(start: f32, end: f32, x: f32) -> f32 {
  return 1.0 - smoothstep(start, end, x);
}

// A loop of 8 x 3 frames. A flame is a thin sheet, and is brightest where it folds and is seen edge on.
fn flame(at: vec3f) -> vec4f {
  let height = 0.5 + 0.5 * at.y;
  let rise = pow(height + 0.05, 0.75);
  var light = 0.0;
  for (var z = -0.8; z < 0.8; z += 0.01) {
    var q = vec3f(at.x, rise, z);
    q += vec3f(0.42, 0.1, 0.42) * (0.25 + height) * looped(q * vec3f(1.5, 3.2, 1.5) + vec3f(3.3, -3.0 * at.z, 7.1), 3.0);
    q += vec3f(0.2, 0.05, 0.2) * (0.35 + height) * looped(q * vec3f(3.6, 6.5, 3.6) + vec3f(9, -7.0 * at.z, 2), 7.0);
    let n = looped(q * vec3f(5.5, 5.0, 5.5) + vec3f(1, -5.0 * at.z, 5), 5.0);
    let fuel = 0.66 * sqrt(saturate(q.y * 3.2)) * (1.0 - pow(saturate(q.y), 2.6)) - 0.1 + 0.26 * n.x - length(q.xz);
    light += 0.01 * (exp(-fuel * fuel * 1500.0) * (2.5 + 2.2 * n.y) + 0.2 * smoothstep(0.0, 0.2, fuel));
  }
  light *= smoothstep(0.0, 0.22, height) * fade(0.85, 1.0, height) * fade(0.85, 1.0, abs(at.x));
  return vec4f(1.0, 1.0, 1.0, pow(saturate(light * 0.95), 1.45));
}

// A point's depth inside a billowing smoke puff, and its depth in a crease. The puff expands with `age`.
fn billow(at: vec3f, age: f32) -> vec2f {
  let q = at * (1.0 - 0.22 * age) + vec3f(4.2, 1.3 - 0.22 * age, 2.6 - 0.3 * age);
  let crease = 0.5 * cells(q * 1.75).x + 0.2 * cells(TWIST * q * 4.6).x + 0.085 * cells(q * 11.0).x;
  return vec2f(0.97 - length(at) - crease + 0.014 * noise(TWIST * q * 24.0).x, crease);
}

// Ray-marches the puff, and returns the light from above, the crease depth, and the opacity.
fn march(at: vec2f, age: f32) -> vec3f {
  let sun = normalize(vec3f(-0.55, 0.8, 0.12));
  let reach = sqrt(max(0.92 - dot(at, at), 0.0));
  var clear = 1.0;
  var sum = vec2f();
  for (var z = reach; z > -reach && clear > 0.02; z -= 0.02) {
    var q = vec3f(at, z);
    q += (0.03 + 0.13 * age) * (noise(q * 4.0 + 9.0) + 0.5 * noise(TWIST * q * 11.0));
    let inside = billow(q, age);
    if inside.x < 0.0 {
      z += 0.5 * inside.x;
      continue;
    }
    let shadow = max(billow(q + 0.05 * sun, age).x, 0.0) * 9.0 + max(billow(q + 0.2 * sun, age).x, 0.0) * 8.0;
    let density = smoothstep(0.0, 0.07 + 0.25 * age, inside.x) * mix(14.0, 2.5, age) * fade(0.85, 0.97, length(at));
    let stopped = clear * (1.0 - exp(-0.02 * density));
    sum += stopped * vec2f(exp(-shadow * (1.0 - 0.6 * age)), inside.y + 0.6 * inside.x * (1.0 - 0.6 * age));
    clear -= stopped;
  }
  return vec3f(sum / max(1.0 - clear, 1e-4), saturate((1.0 - clear) / 0.98));
}

// 3 x 3 frames, from dense to thin.
fn puff(at: vec3f) -> vec4f {
  let seen = march(at.xy, at.z * 1.1);
  return vec4f(vec3f(0.14 + 1.0 * seen.x), seen.z);
}

// 4 x 3 frames. Soot forms on the bulges first, and the creases burn longest.
fn fireball(at: vec3f) -> vec4f {
  let seen = march(at.xy, 0.1 + at.z * 0.6);
  let grain = fractal(vec3f(at.xy * 6.0, at.z * 1.5)).x;
  let heat = saturate(0.22 + 1.75 * seen.y + 0.2 * grain - 0.12 * dot(at.xy, at.xy) - 1.15 * at.z);
  let fire = vec3f(pow(heat, 2.6), 0.09 * pow(heat, 2.6) + 0.26 * pow(heat, 4.2), 0.005 * heat * heat + 0.05 * pow(heat, 6.0));
  return vec4f(fire + 0.009 * (0.1 + seen.x) * (0.1 + 2.2 * at.z * at.z), seen.z);
}

fn earth(at: vec2f) -> f32 {
  let q = vec3f(at, 0.3);
  return 0.028 * fractal(TWIST * q * 10.0).x + 0.003 * noise(TWIST * q * 110.0).x + 0.06 * max(0.08 + 0.15 * noise(q * 12.0).x - cells(TWIST * q * 45.0).x, 0.0);
}

// Rough ground, lit from just above its centre. It fades to black, for additive blending.
fn ground(at: vec2f) -> vec4f {
  let r = length(at);
  let slope = (earth(at * (1.0 + 0.004 / r)) - earth(at)) / 0.004;
  let light = saturate(0.5 + 0.6 * slope) * (0.8 + 0.4 * fractal(vec3f(at * 5.0, 4.0)).x) + 0.08;
  return vec4f(vec3f(light * pow(fade(0.2, 1.0, r), 1.5) / (1.0 + 12.0 * r * r)), 1.0);
}

// Charcoal, with glowing cracks towards the top, which is the end of a log that lies in the fire.
fn charred(uv: vec2f) -> vec4f {
  let n = fractal(vec3f(uv * vec2f(10, 6), 1.0));
  let d = sqrt(cells(vec3f(uv * vec2f(11, 8) + 0.45 * n.xy, 0.1)));
  let heat = saturate(fade(0.35, 1.05, uv.y + 0.5 * n.z) * (fade(0.0, 0.17, d.y - d.x) * (0.85 + 0.6 * n.x) + 0.12));
  let bark = vec3f(0.011, 0.0045, 0.0025) * (0.15 + 1.6 * (d.y - d.x)) * (1.0 + n.y);
  return vec4f(bark + vec3f(heat * heat, 0.2 * pow(heat, 3.0), 0.02 * pow(heat, 4.0)), 1.0);
}

// Stone, from moonlit on the left to firelit on the right.
fn stone(uv: vec2f) -> vec4f {
  let n = fractal(vec3f(uv * 11.0, 2.0));
  let lit = smoothstep(0.3, 1.0, uv.x + 0.2 * n.y);
  return vec4f((vec3f(0.006, 0.005, 0.006) + vec3f(0.9, 0.22, 0.035) * lit * lit) * (0.75 + 0.8 * n.x + 0.3 * noise(vec3f(uv * 60.0, 0.0)).x), 1.0);
}

// Drooping boughs, painted from the bottom up, each of dark needles under a pillow of snow.
fn fir(at: vec2f) -> vec4f {
  let q = at * vec2f(0.5, 1.0);
  let rough = fractal(vec3f(q * 26.0, 1.0));
  var color = vec4f(0.02, 0.025, 0.03, 1.0) * fade(0.0, 0.006, abs(q.x) - 0.012 * (0.97 - q.y));
  for (var i = 0.0; i < 170.0; i += 1.0) {
    let r = chance(vec3f(i, 3, 8));
    let up = pow(i / 170.0, 0.85);
    let side = sin(i * 2.4 + r.x);
    let long = (0.43 * (1.0 - up) + 0.025) * (0.72 + 0.28 * r.y);
    let root = vec2f(0.0, -0.68 + 1.63 * up);
    let way = long * vec2f(side, -0.5 - 0.25 * r.z + 0.2 * up);
    let t = saturate(dot(q - root, way) / dot(way, way));
    let off = q - root - way * t + vec2f(0.0, 0.1 * long * sin(t * 3.14));
    let width = (0.012 + 0.085 * long) * (0.25 + sin(2.8 * t * t));
    let needles = noise(vec3f((q.x - 0.6 * side * -q.y) * 150.0, q.y * 30.0, i)).x;
    color = mix(color, vec4f(0.025, 0.04, 0.05, 1.0), fade(0.0, 0.005, length(off + vec2f(0, 0.4 * width)) - width * (1.0 + 0.6 * needles)));
    let top = off - vec2f(0.0, 0.3 * width);
    let snow = saturate(0.42 + 0.45 * (top.y - 0.4 * top.x) / width + 0.2 * rough.y) * (0.35 + 0.65 * t) * (0.85 - 0.25 * side);
    color = mix(color, vec4f(vec3f(0.1 + snow), 1.0), smoothstep(0.3, 0.5, t) * fade(0.0, 0.005, length(top) - width * (0.68 + 0.7 * rough.x)));
  }
  return vec4f(color.rgb / max(color.a, 1e-4), color.a);
}

fn stroke(at: vec2f, start: vec2f, way: vec2f) -> f32 {
  return length(at - start - way * saturate(dot(at - start, way) / dot(way, way)));
}

// 2 x 2 different snow crystals: half of one arm, mirrored twelve times.
fn crystal(at: vec3f) -> vec4f {
  let angle = abs(fract(atan2(at.y, at.x) / TAU * 6.0 + 0.5) - 0.5) * TAU / 6.0;
  let q = length(at.xy) * vec2f(cos(angle), sin(angle));
  var d = stroke(q, vec2f(), vec2f(0.9, 0.0)) - 0.008;
  for (var i = 0.0; i < 5.0; i += 1.0) {
    let x = 0.2 + 0.14 * i;
    let long = min(0.8 * x, 0.75 * (0.95 - x)) * (0.3 + 0.7 * chance(vec3f(i, at.z * 4.0, 5.0)).x);
    d = min(d, stroke(q, vec2f(x, 0.0), long * vec2f(0.5, 0.866)));
  }
  let plate = dot(q, vec2f(0.866, 0.5)) - 0.14 - 0.2 * at.z;
  return vec4f(1.0, 1.0, 1.0, max(fade(0.005, 0.04, min(d, abs(plate))), 0.25 * fade(0.0, 0.03, min(d - 0.05, plate))));
}

// A ring with a sharp front and a ragged wake.
fn shock(at: vec2f) -> vec4f {
  let r = length(at);
  let n = fractal(vec3f(at / r * 9.0, r * 3.0));
  let behind = 0.93 + 0.025 * n.y - r;
  return vec4f(1.0, 1.0, 1.0, smoothstep(0.0, 0.025, behind) * exp(-behind * (26.0 + 30.0 * n.x)) * (0.9 + 1.2 * n.z) * smoothstep(0.4, 0.7, r));
}

fn mountain(at: vec2f) -> f32 {
  let r = length(at);
  let gullies = abs(fractal(vec3f(at / (r + 0.12) * 4.5, r * 2.5)).x);
  return min(0.72 * exp(-1.9 * r), 0.58) - 0.11 + (0.02 + 0.12 * r) * (0.6 * gullies + 0.3 * fractal(vec3f(at * 7.0, 1.0)).y);
}

// A volcano seen from the side, in low sun, with its foot lost in haze.
fn volcano(at: vec2f) -> vec4f {
  let y = 0.25 + 0.25 * at.y;
  var cover = 0.0;
  var spot = vec2f();
  for (var z = 0.9; z > -0.1 && cover < 1.0; z -= 0.005) {
    let inside = saturate(1.0 + (mountain(vec2f(at.x, z)) - y) * 300.0);
    spot = select(spot, vec2f(at.x, z), inside > cover);
    cover = max(cover, inside);
  }
  let slope = (vec2f(mountain(spot + vec2f(0.006, 0)), mountain(spot + vec2f(0, 0.006))) - mountain(spot)) / 0.006;
  let sun = saturate(dot(normalize(vec3f(-slope.x, 1.0, -slope.y)), vec3f(-0.9, 0.15, -0.2)));
  let rock = vec3f(0.012, 0.016, 0.035) + vec3f(0.36, 0.17, 0.09) * sun;
  return vec4f(mix(rock, vec3f(0.06, 0.07, 0.13), 0.8 * fade(0.0, 0.4, y)), cover * smoothstep(0.0, 0.08, y));
}

fn elements(p: Particle, picture: u32) -> Particle {
  let uv = p.position.xy / viewport;
  let whole = page(uv, vec2f(1.0)).xy;
  var color: vec4f;
  switch picture {
    case 0u: { color = flame(page(uv, vec2f(8, 3))); }
    case 1u: { color = puff(page(uv, vec2f(3, 3))); }
    case 2u: { color = fireball(page(uv, vec2f(4, 3))); }
    case 3u: { color = ground(whole); }
    case 4u: { color = charred(uv); }
    case 5u: { color = stone(uv); }
    case 6u: { color = fir(whole); }
    case 7u: { color = crystal(page(uv, vec2f(2, 2))); }
    case 8u: { color = shock(whole); }
    default: { color = volcano(whole); }
  }
  // Quantising to fewer levels makes smaller files.
  color = saturate(color);
  shape.color = vec4f(round(pow(color.rgb, vec3f(1.0 / 2.2)) * 85.0) / 85.0, round(color.a * 63.0) / 63.0);
  return p;
}
