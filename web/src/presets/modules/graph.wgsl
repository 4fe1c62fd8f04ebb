//! help = "Places a node or an edge of a graph whose nodes wander about a grid. Sets 'width', 'light' and 'span'."
//! list = "update"

// Each cell has a node, and edges to four of its neighbours. The other four have edges to it.
const PARTS = 5u;
const CELLS = 1600.0;

fn spacing() -> f32 {
  let wanted = clamp(sqrt(viewport.x * viewport.y) / 12.0, 58.0, 150.0) / sqrt(max(params.density, 0.01));
  return max(wanted, 1.2 * sqrt(viewport.x * viewport.y / CELLS));
}

// Its position, and how near it is, from 0 to 1.
fn node(cell: vec2f) -> vec3f {
  let key = hash(u32(cell.x + 1.0) + hash(u32(cell.y + 1.0)));
  let chance = vec3f(unit_float(key), unit_float(hash(key)), unit_float(hash(key + 1u)));
  let place = spacing() * (cell - 0.5 + 0.62 * sin(TAU * chance.xy + (0.12 + 0.25 * chance.yz) * time));
  return vec3f(place, chance.z);
}

fn graph(particle: Particle) -> Particle {
  var p = particle;
  let counts = vec2u(viewport / spacing()) + 3u;
  let cell = vec2u(p.id / PARTS % counts.x, p.id / PARTS / counts.x);
  let part = p.id % PARTS;
  var steps = array(vec2f(), vec2f(1.0, 0.0), vec2f(0.0, 1.0), vec2f(1.0, 1.0), vec2f(-1.0, 1.0));
  let start = node(vec2f(cell));
  let end = node(vec2f(cell) + steps[part]);
  let middle = 0.5 * (start + end);

  let nearness = f32(pointer_active) * saturate(1.0 - distance(middle.xy, pointer.xy) / (2.6 * spacing()));
  p.focus += (nearness - p.focus) * 8.0 * dt;
  p.position = vec3f(middle.xy, f32(part == 0u));
  p.span = vec3f(end.xy - start.xy, 0.0);
  if part == 0u {
    p.width = 3.0 + 4.5 * middle.z * middle.z + 3.0 * p.focus;
    p.light = 0.6 + 0.6 * middle.z + p.focus;
  } else {
    p.width = 0.8 + 0.5 * middle.z + 0.6 * p.focus;
    p.light = saturate(1.65 + p.focus - length(p.span) / spacing()) * (0.42 + 0.35 * middle.z + 0.6 * p.focus);
  }
  p.width *= params.size * f32(cell.y < counts.y && params.density > 0.0);
  p.light = saturate(p.light) * saturate(2.0 * time);
  return p;
}
