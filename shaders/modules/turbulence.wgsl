//! help = "Stirs particles with curl noise: divergence-free eddies, in which they do not clump. With drag, particles follow them like smoke."
//! keys.strength = { default = 1, help = "The typical acceleration." }
//! keys.size = { default = 1, min = 0, help = "The width of the largest eddies." }
//! keys.speed = { default = 0.2, help = "About how many times a second the eddies change." }
//! keys.octaves = { default = 1, min = 1, max = 6, help = "Layers of eddies, each half the size of the last." }
//! keys.planar = { default = false, help = "Eddies in the xy plane only, for 2D." }

// Bridson, Hourihan and Nordenstam, "Curl-Noise for Procedural Fluid Flow", 2007, over three simplex noises whose
// gradients rotate with time, as in Perlin and Neyret's "Flow Noise", 2001.

// Each lattice gradient makes a whole number of revolutions, this many on average, before the field repeats.
const MEAN_REVOLUTIONS = 48.0;
// Brings one octave's root mean square to 1.
const NORMALISATION = 10.0;

fn gradient_from(bits: u32) -> vec3f {
  return (vec3f((vec3u(bits) >> vec3u(0u, 5u, 10u)) & vec3u(31u)) - 15.5) / 15.5;
}

fn rotating_gradient(bits: u32, cos_sin_angle: vec2f) -> vec3f {
  return gradient_from(bits) * cos_sin_angle.x + gradient_from(bits >> 16u) * cos_sin_angle.y;
}

// One simplex corner's contribution to the three noises' gradients, a column each.
fn corner(cell: vec3f, offset: vec3f, phase: f32) -> mat3x3f {
  let lattice = bitcast<vec3u>(vec3i(cell));
  let key = hash(lattice.x + hash(lattice.y + hash(lattice.z + 0x9e3779b9u)));
  let angle = TAU * (fract(phase * (MEAN_REVOLUTIONS - 16.0 + f32(key & 31u))) - 0.5);
  let cos_sin_angle = vec2f(cos(angle), sin(angle));
  let a = rotating_gradient(hash(key + 1u), cos_sin_angle);
  let b = rotating_gradient(hash(key + 2u), cos_sin_angle);
  let c = rotating_gradient(hash(key + 3u), cos_sin_angle);
  let w = max(0.5 - dot(offset, offset), 0.0);
  let slope = -6.0 * offset;
  return mat3x3f(a * w + slope * dot(a, offset), b * w + slope * dot(b, offset), c * w + slope * dot(c, offset))
    * (w * w);
}

fn gradients(point: vec3f, phase: f32) -> mat3x3f {
  let cell = floor(point + sum_of(point) / 3.0);
  let offset = point - cell + sum_of(cell) / 6.0;
  let ahead = vec3f(vec3(offset.x >= offset.y, offset.y >= offset.z, offset.z > offset.x));
  let second = min(ahead, 1.0 - ahead.zxy);
  let third = max(ahead, 1.0 - ahead.zxy);
  return corner(cell, offset, phase)
    + corner(cell + second, offset - second + 1.0 / 6.0, phase)
    + corner(cell + third, offset - third + 2.0 / 6.0, phase)
    + corner(cell + 1.0, offset - 0.5, phase);
}

fn turbulence(p: Particle, strength: f32, size: f32, speed: f32, octaves: u32, planar: bool) -> Force {
  let phase = cycle(speed / MEAN_REVOLUTIONS);
  var point = p.position * (0.5 / max(size, 1e-9));
  var weight = 1.0;
  var flow = vec3f();
  for (var octave = 0u; octave < min(octaves, 6u); octave++) {
    // The offset keeps the origin, and the plane of 2D effects, off the lattice.
    point += vec3f(17.31, 5.77, 11.13);
    let g = gradients(point, phase);
    let curl = vec3f(g[2].y - g[1].z, g[0].z - g[2].x, g[1].x - g[0].y);
    flow += weight * select(curl, sqrt(3.0) * vec3f(g[2].y, -g[2].x, 0.0), planar);
    point *= 2.0;
    weight *= 0.5;
  }
  return Force(flow * (strength * NORMALISATION), 0.0);
}
