//! help = "Sets shape.color to a pixel of one of the pictures of paint-toon.toml."
//! list = "spawn"
//! keys.picture = { default = 0, help = "Which one." }

// Tiling Worley noise, which erodes in round holes.
fn cells(uv: vec2f) -> vec4f {
  var nearest = 1.0;
  for (var i = 0.0; i < 7.0; i += 1.0) {
    // The R2 sequence spreads the points evenly. Each hole opens later than the last.
    let way = fract(uv - i * vec2f(0.7549, 0.5698)) - 0.5;
    nearest = min(nearest, 2.6 * length(way) + 0.05 * i);
  }
  return vec4f(vec3f(nearest), 1.0);
}

fn disc_coverage(offset: vec2f, radius: f32) -> f32 {
  return saturate(0.5 + (radius - length(offset)) * viewport.x / 4.0);
}

// 2 x 2 different puffs: overlapping discs, with a darker crescent along the bottom.
fn lobes(uv: vec2f) -> vec4f {
  let at = 2.0 * fract(2.0 * uv) - 1.0;
  let frame = dot(floor(2.0 * uv), vec2f(1, 2));
  let raised = at + vec2f(0.03, 0.17);
  var alpha = disc_coverage(at, 0.6);
  var light = disc_coverage(raised, 0.6);
  for (var i = 0.0; i < 6.0; i += 1.0) {
    let radius = 0.3 + 0.24 * fract(0.618 * i + 0.37 * frame);
    let angle = TAU * i / 6.0 + 0.8 * frame;
    let center = (0.96 - radius) * vec2f(cos(angle), sin(angle));
    alpha = max(alpha, disc_coverage(at - center, radius));
    light = max(light, disc_coverage(raised - center, radius + 0.03));
  }
  return vec4f(mix(vec3f(0.8, 0.76, 0.86), vec3f(1.0), light), alpha);
}

fn cartoon(p: Particle, picture: u32) -> Particle {
  let uv = p.position.xy / viewport;
  shape.color = select(cells(uv), lobes(uv), picture == 1u);
  return p;
}
