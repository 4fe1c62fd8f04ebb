//! help = "Places a dot of a rolling surface, in perspective. Sets 'width', 'light' and 'height'."
//! list = "update"
const ROWS = 60u;
const COLUMNS = 320.0;
// The distances of the first row and the last.
const NEAR = 0.82;
const FAR = 3.12;

fn swell(particle: Particle) -> Particle {
  var p = particle;
  // Columns alternate outwards from the middle, so a wider viewport only shows more of them.
  let column = f32(p.id / ROWS / 2u) + 0.5;
  let side = select(-1.0, 1.0, p.id / ROWS % 2u == 0u);
  let row = f32(p.id % ROWS) / f32(ROWS - 1u);
  let unit = clamp(min(viewport.y, 1.2 * viewport.x), 320.0, 2400.0);
  let spacing = max(0.03 / max(params.density, 0.1), FAR * viewport.x / unit / COLUMNS);
  let ground = vec2f(side * column * spacing, mix(NEAR, FAR, row));

  p.height = 0.5 * sin(2.3 * ground.x + 1.9 * ground.y + 0.7 * time)
    + 0.3 * sin(4.1 * ground.y - 1.4 * ground.x - 0.9 * time)
    + 0.35 * noise(vec3f(1.3 * ground, 0.2 * time));
  var place = vec2f(0.5 * viewport.x + unit * ground.x / ground.y,
    viewport.y * (0.26 + (0.76 - 0.13 * p.height) / ground.y));

  let nearness = f32(pointer_active) * exp(-pow(distance(place, pointer.xy) / (0.16 * unit), 2.0));
  p.lift += (nearness - p.lift) * 6.0 * dt;
  place.y -= 0.05 * unit * p.lift;

  p.velocity = select(vec3f(), vec3f(place - p.position.xy, 0.0) / STEP_SECONDS, p.age > 0.1);
  p.position = vec3f(place, -row);
  p.width = params.size * pow(unit, 0.75) * (0.038 + 0.011 * p.height + 0.022 * p.lift) / pow(ground.y, 0.8);
  p.light = saturate(0.8 + 0.35 * p.height + p.lift) * smoothstep(0.0, 0.4, 1.0 - row) * f32(params.density > 0.0);
  return p;
}
