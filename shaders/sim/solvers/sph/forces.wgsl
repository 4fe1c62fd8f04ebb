// Second half of a substep: pressure, viscosity and external forces, then a symplectic Euler move.
#import "sim/solvers/sph/particles.wgsl"
#import "sim/solvers/sph/progress.wgsl"
#import "sim/solvers/substep.wgsl"
#writes spatial_hash

// From density.wgsl.
@binding(auto) var<storage> pressures: array<vec4u>;

// In squared support radii: it keeps the viscosity term finite where two particles coincide.
const VISCOSITY_EPSILON = 0.01;
// Drag along a wall, in units of viscosity / spacing², for each unit of the wall's density up to the limit.
const WALL_VISCOSITY = 16.0;
const MAX_VISCOUS_WALL_DENSITY = 0.25;

var<private> pressure_sum: vec3f;
var<private> viscosity_sum: vec3f;
var<private> viscosity_weight: f32;

// The symmetric pressure gradient, and the viscosity term that conserves angular momentum: Monaghan, "Smoothed Particle
// Hydrodynamics", 2005.
fn add_neighbour(other: u32, own: Motion, pressure: f32, inverse_radius: f32) {
  let packed = bitcast<vec4f>(pressures[2u * other]);
  let relative = unpack_xyz(pressures[2u * other + 1u]) - own.velocity;
  let away = (own.position - packed.xyz) * inverse_radius;
  let squared = dot(away, away);
  let gradient = kernel_gradient(sqrt(squared));
  let weight = gradient / (squared + VISCOSITY_EPSILON);
  pressure_sum += away * (gradient * (pressure + packed.w));
  viscosity_sum += away * (weight * dot(relative, away));
  viscosity_weight += weight * squared;
}

// The change of velocity that its neighbours give it.
fn neighbour_impulse(i: u32, count: u32, own: Motion, pressure: f32, sph: StepParameters) -> vec3f {
  let inverse_radius = 1.0 / sph.support_radius;
  for (var n = 0u; n < (count + 3u) / 4u; n++) {
    let others = neighbour_lists[plane_index(n, i)];
    add_neighbour(others.x, own, pressure, inverse_radius);
    add_neighbour(others.y, own, pressure, inverse_radius);
    add_neighbour(others.z, own, pressure, inverse_radius);
    add_neighbour(others.w, own, pressure, inverse_radius);
  }
  let scale = dt * inverse_radius / rest_kernel_sum(sph);
  // The factor is 2 (d + 2) in d dimensions.
  let viscous_scale = select(10.0, 8.0, sph.is_planar) * sph.viscosity * inverse_radius * scale;
  // Limited, so that a substep never overshoots the neighbours' own velocity.
  return pressure_sum * scale + viscosity_sum * (viscous_scale / max(0.5 * viscous_scale * viscosity_weight, 1.0));
}

// Walls mirror the particle's own pressure, and slow it by viscosity and Coulomb friction.
fn with_wall_impulses(i: u32, round_state: RoundState, own: Motion, pressure: f32, sph: StepParameters) -> vec3f {
  let wall_velocity = bitcast<vec4f>(sph_particles[plane_index(SPH_WALL_VELOCITY, i)]);
  var relative = own.velocity - wall_velocity.xyz;
  for (var n = 0u; n < round_state.walls; n++) {
    let wall = wall_near(i, n, sph, own.position, round_state.substeps_taken % ROUND_SUBSTEPS);
    let normal_impulse = pressure * wall.gradient * dt;
    let sliding = relative - wall.normal * dot(relative, wall.normal);
    let viscous_damping = WALL_VISCOSITY * min(wall.density, MAX_VISCOUS_WALL_DENSITY) * sph.viscosity * dt / (sph.spacing * sph.spacing);
    let braking = viscous_damping / (1.0 + viscous_damping) + wall_velocity.w * normal_impulse / max(length(sliding), 1e-18);
    relative += wall.normal * normal_impulse - sliding * saturate(braking);
  }
  return relative + wall_velocity.xyz;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  let item = spatial_hash[2u * i].w;
  if item == NO_INDEX {
    return;
  }
  var round_state = load_round_state(i);
  let sph = load_step_parameters(round_state.instance);
  enter_instance(round_state.instance);
  enter_substep(sph.substep_seconds, sph.substeps - round_state.substeps_taken - 1u);
  let pressure = bitcast<f32>(pressures[2u * i].w);
  let own_id = pressures[2u * i + 1u].w;
  let start = Motion(unpack_xyz(pressures[2u * i]), unpack_xyz(pressures[2u * i + 1u]));
  let force = unpack_force(sph_particles[plane_index(SPH_FORCE, i)]);

  var velocity = velocity_after(start.velocity, force, dt) + neighbour_impulse(i, round_state.neighbours, start, pressure, sph);
  if round_state.walls > 0u {
    velocity = with_wall_impulses(i, round_state, Motion(start.position, velocity), pressure, sph);
  }
  let end = collided(item, start.position, Motion(start.position + velocity * dt, velocity), force.acceleration);

  round_state.substeps_taken++;
  if round_state.substeps_taken % ROUND_SUBSTEPS == 0u {
    write_back(item, end);
    active_list[plane_index(SOLVER_PLANE, item)] = pack_progress(round_state.is_spray, round_state.instance, round_state.substeps_taken, round_state.density_offset);
  } else {
    spatial_hash[2u * i] = pack_xyzw(end.position, item);
    spatial_hash[2u * i + 1u] = pack_xyzw(end.velocity, own_id);
    store_round_state(i, round_state);
  }
}
