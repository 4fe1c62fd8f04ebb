// First half of a substep: from the positions to each drop's pressure, as SPH wants it: over the square of its density.
#import "fluid/drops.wgsl"

@group(0) @binding(0) var<uniform> crowd: Crowd;
@group(0) @binding(1) var<storage, read_write> emissions: array<Emission>;
@group(0) @binding(2) var<storage> grid: array<vec4u>;
@group(0) @binding(3) var<storage> lists: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> drops: array<vec4u>;
// As the grid, with the pressure in place of the item.
@group(0) @binding(5) var<storage, read_write> pressed: array<vec4u>;

// Slack creeps towards this share of the compression, in about the time that sound takes to cross the fluid. That
// damps sound within a few swings, which viscosity could do only by making the fluid thick.
const CREEP = 0.3;
// No pressure is over this share of the square of the speed of sound. The rest of the compression is slack.
const MOST_PRESSED = 0.1;
// The square of the angle that a drop's swing against its walls may turn through in a substep.
const STEEPEST_SWING = 1.2;

fn relaxed(slack: f32, compression: f32, pace: Pace) -> f32 {
  // The great slack of particles that overlap is given up slowly.
  let change = max((CREEP * compression - slack) * pace.relaxing, -(0.5 + 2.0 * slack) * pace.substep_seconds);
  return clamp(slack + change, compression - MOST_PRESSED / (1.0 + slack), compression);
}

fn closeness_to(other: u32, position: vec3f, per_reach: f32) -> f32 {
  return closeness(distance(xyz_of(grid[2u * other]), position) * per_reach);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let drop = id.x;
  let place = grid[2u * drop];
  if place.w == NOBODY {
    return;
  }
  let position = xyz_of(place);
  var ledger = ledger_of(drop);
  let pace = emissions[ledger.instance].pace;
  let per_reach = 1.0 / pace.reach;
  let fours = (ledger.neighbours + 3u) / 4u;
  var sum = 1.0 - f32(4u * fours - ledger.neighbours);
  for (var n = 0u; n < fours; n++) {
    let others = lists[in_plane(n, drop)];
    sum += (closeness_to(others.x, position, per_reach) + closeness_to(others.y, position, per_reach))
      + (closeness_to(others.z, position, per_reach) + closeness_to(others.w, position, per_reach));
  }
  var density = sum / rest_sum(pace);
  var wall_slope = vec3f();
  for (var n = 0u; n < ledger.walls; n++) {
    let wall = wall_near(drop, n, pace, position, ledger.substeps_taken % ROUND_SUBSTEPS);
    density += wall.density;
    wall_slope += wall.normal * wall.slope;
  }
  let compression = max(density - 1.0, 0.0);
  ledger.slack = relaxed(ledger.slack, compression, pace);
  keep_ledger(drop, ledger);
  let stiffness = pace.sound_speed * pace.sound_speed / (1.0 + compression);
  let swing = stiffness * dot(wall_slope, wall_slope) * pace.substep_seconds * pace.substep_seconds;
  let pressure = (compression - ledger.slack) * stiffness / max(swing / STEEPEST_SWING, 1.0);
  pressed[2u * drop] = tagged(position, bitcast<u32>(pressure));
  pressed[2u * drop + 1u] = grid[2u * drop + 1u];
}
