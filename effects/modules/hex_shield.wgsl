//! help = "Hexagonal cells on a sphere, which flare where it is hit and in a wave from there. For additive draws."
//! keys.idle = { default = 1, min = 0, help = "The brightness of the rim and the cells at rest." }
//! keys.hit = { default = [0, 1, 0], help = "The direction from the centre to the impact." }
//! keys.phase = { default = 1, min = 0, max = 1, help = "From 0 at the impact to 1 when its wave has faded." }
//! keys.heat = { default = [6, 1.5, 0.3], min = 0, help = "The colour of the cells at the impact." }
//! keys.base = { default = -1, min = -1, max = 1, help = "The height at which it is cut off, in radii from the centre." }
fn hex_shield(surface: Surface, idle: f32, hit: vec3f, phase: f32, heat: vec3f, base: f32) -> Surface {
  var s = surface;
  let outward = normalize(select(-s.normal, s.normal, s.front));
  let left = 1.0 - phase;
  let front = 1.5 * (1.0 - left * left);
  let from_hit = distance(outward, hit);
  // Most of a wave's sphere shows nothing, and need not find its cells.
  if outward.y < base || (idle == 0.0 && (from_hit > max(front + 0.2, 0.5) || (from_hit > 0.5 && from_hit < front - 0.8))) {
    s.color.a = 0.0;
    return s;
  }
  let cell = goldberg_cell(outward);
  let outline = 1.0 - smoothstep(0.02, 0.1, cell.w);
  let inner_glow = exp(-4.0 * cell.w);
  let variation = noise(31.0 * cell.xyz);

  let rim = saturate(1.0 - abs(dot(s.normal, normalize(camera.position - s.position))));
  let rim2 = rim * rim;
  var patches = 0.0;
  if idle > 0.0 {
    patches = smoothstep(0.0, 0.7, noise(1.8 * cell.xyz + vec3f(0.0, -0.7 * time, 0.0)) + 0.3 * variation);
  }
  let height = max(outward.y - base, 0.0);
  let rest = 0.004 + 0.2 * rim2 * rim + 2.5 * rim2 * rim2 * rim2 * rim2 + 3.0 * exp(-70.0 * height) + 0.25 * exp(-7.0 * height)
    + outline * (0.015 + 0.2 * rim2 + 0.25 * patches) + 0.12 * inner_glow * patches;

  let cell_distance = distance(cell.xyz, hit) + 0.07 * variation;
  let behind = front - cell_distance;
  let wave = smoothstep(-0.05, 0.03, behind) * exp(-9.0 * max(behind, 0.0)) * left * left;
  let crest = exp(-70.0 * abs(from_hit - front)) * left * left * left;
  let hot = exp(-cell_distance * cell_distance * (36.0 + 70.0 * phase)) * left * left * left;

  let energy = idle * rest + wave * (7.0 * outline + 2.0 * inner_glow + 0.15) + 2.0 * crest;
  let light = s.color.rgb * energy * (1.0 - saturate(12.0 * hot)) + heat * hot * (2.0 * outline + inner_glow + 0.2);
  s.color = vec4f(light, s.color.a * smoothstep(0.0, 0.012, height) * select(0.3, 1.0, s.front));
  return s;
}

// The cell of a Goldberg polyhedron: its centre, and in w the distance from its edge, which is 1 at the centre.
fn goldberg_cell(direction: vec3f) -> vec4f {
  const FREQUENCY = 9.0;
  const PHI = 1.618034;
  // The icosahedron's face, in the first octant: the central one, or its neighbour across an edge.
  let d = abs(direction);
  var a = vec3f(0.0, 1.0, PHI);
  var b = vec3f(1.0, PHI, 0.0);
  var c = vec3f(PHI, 0.0, 1.0);
  if dot(d, cross(b, c)) * dot(a, cross(b, c)) < 0.0 {
    a = vec3f(PHI, 0.0, -1.0);
  } else if dot(d, cross(c, a)) * dot(b, cross(c, a)) < 0.0 {
    b = vec3f(0.0, -1.0, PHI);
  } else if dot(d, cross(a, b)) * dot(c, cross(a, b)) < 0.0 {
    c = vec3f(-1.0, PHI, 0.0);
  }
  let weights = vec3f(dot(d, cross(b, c)), dot(d, cross(c, a)), dot(d, cross(a, b)));
  let lattice = FREQUENCY * weights / (weights.x + weights.y + weights.z);
  // Cube rounding, to the nearest point whose coordinates sum to the frequency.
  var nearest = round(lattice);
  let error = abs(nearest - lattice);
  nearest += (FREQUENCY - nearest.x - nearest.y - nearest.z) * step(error.yzx, error) * step(error.zxy, error);
  let offset = lattice - nearest;
  let across = abs(offset - offset.yzx);
  return vec4f(sign(direction) * normalize(mat3x3f(a, b, c) * nearest), 1.0 - max(across.x, max(across.y, across.z)));
}
