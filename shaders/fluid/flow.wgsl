// Second half of a substep: pressure, viscosity and the forces change each drop's velocity, and it moves.
#import "crowd/solved.wgsl"
#import "fluid/drops.wgsl"

@group(0) @binding(10) var<storage, read_write> drops: array<vec4u>;
@group(0) @binding(11) var<storage> lists: array<vec4u>;
@group(0) @binding(12) var<storage> pressed: array<vec4u>;

var<private> push: vec3f;
var<private> rub: vec3f;
var<private> grip: f32;

// The viscosity is Monaghan's, which keeps angular momentum.
fn feel(other: u32, own: Motion, pressure: f32, per_reach: f32) {
  let place = bitcast<vec4f>(pressed[2u * other]);
  let relative = xyz_of(pressed[2u * other + 1u]) - own.velocity;
  let away = (own.position - place.xyz) * per_reach;
  let squared = dot(away, away);
  let slope = steepness(sqrt(squared));
  let holding = slope / (squared + 0.01);
  push += away * (slope * (pressure + place.w));
  rub += away * (holding * dot(relative, away));
  grip += holding * squared;
}

// The change of velocity that its neighbours give it.
fn among_neighbours(drop: u32, count: u32, own: Motion, pressure: f32, pace: Pace) -> vec3f {
  let per_reach = 1.0 / pace.reach;
  for (var n = 0u; n < (count + 3u) / 4u; n++) {
    let others = lists[in_plane(n, drop)];
    feel(others.x, own, pressure, per_reach);
    feel(others.y, own, pressure, per_reach);
    feel(others.z, own, pressure, per_reach);
    feel(others.w, own, pressure, per_reach);
  }
  let scale = dt * per_reach / rest_sum(pace);
  let thickness = select(10.0, 8.0, pace.is_planar != 0u) * pace.viscosity * per_reach * scale;
  // However many press on it, it never takes on more than their own velocity.
  return push * scale + rub * (thickness / max(0.5 * thickness * grip, 1.0));
}

// Walls push back with the drop's own pressure, and hold it by viscosity and friction.
fn beside_walls(drop: u32, ledger: Ledger, own: Motion, pressure: f32, pace: Pace) -> vec3f {
  let wall_motion = bitcast<vec4f>(drops[in_plane(DROP_WALL_MOTION, drop)]);
  var relative = own.velocity - wall_motion.xyz;
  for (var n = 0u; n < ledger.walls; n++) {
    let wall = wall_near(drop, n, pace, own.position, ledger.substeps_taken % ROUND_SUBSTEPS);
    let support = pressure * wall.slope * dt;
    let sliding = relative - wall.normal * dot(relative, wall.normal);
    let clinging = 16.0 * min(wall.density, 0.25) * pace.viscosity * dt / (pace.spacing * pace.spacing);
    let braking = clinging / (1.0 + clinging) + wall_motion.w * support / max(length(sliding), 1e-18);
    relative += wall.normal * support - sliding * saturate(braking);
  }
  return relative + wall_motion.xyz;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let drop = id.x;
  let item = grid[2u * drop].w;
  if item == NOBODY {
    return;
  }
  var ledger = ledger_of(drop);
  let pace = emissions[ledger.instance].pace;
  enter_instance(ledger.instance);
  enter_substep(pace.substep_seconds, pace.substeps - ledger.substeps_taken - 1u);
  let pressure = bitcast<f32>(pressed[2u * drop].w);
  let own_id = pressed[2u * drop + 1u].w;
  let start = Motion(xyz_of(pressed[2u * drop]), xyz_of(pressed[2u * drop + 1u]));
  let force = force_in(drops[in_plane(DROP_FORCE, drop)]);

  var velocity = velocity_after(start.velocity, force, dt) + among_neighbours(drop, ledger.neighbours, start, pressure, pace);
  if ledger.walls > 0u {
    velocity = beside_walls(drop, ledger, Motion(start.position, velocity), pressure, pace);
  }
  let end = collided(item, start.position, Motion(start.position + velocity * dt, velocity), force.acceleration);

  ledger.substeps_taken++;
  if ledger.substeps_taken % ROUND_SUBSTEPS == 0u {
    write_back(item, end);
    roll[in_plane(DUTY_PLANE, item)] = packed_duty(Duty(true, ledger.is_spray, ledger.instance, ledger.substeps_taken, ledger.slack));
  } else {
    grid[2u * drop] = tagged(end.position, item);
    grid[2u * drop + 1u] = tagged(end.velocity, own_id);
    keep_ledger(drop, ledger);
  }
}
