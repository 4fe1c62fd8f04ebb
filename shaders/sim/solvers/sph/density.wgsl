// First half of a substep: each particle's density, and from that p / ρ².
#import "sim/solvers/sph/particles.wgsl"

// As the spatial hash, with p / ρ² in place of the item.
@binding(auto) var<storage, read_write> pressures: array<vec4u>;

// A particle's density offset acts as plastic strain: compression that gives no pressure. It creeps towards this fraction
// of the compression, in about the time that sound takes to cross the fluid. That damps sound waves within a few periods,
// which viscosity could do only by making the fluid thick.
const CREEP = 0.3;
// Compression beyond this goes into the offset, which limits the pressure to this fraction of c².
const MAX_ELASTIC_COMPRESSION = 0.1;
// The limit on (ω dt)² for a particle's oscillation against its walls.
const MAX_WALL_OSCILLATION = 1.2;
// An offset falls by no more than this in a second, plus this multiple of itself, so overlapping particles part slowly.
const OFFSET_DECAY = 0.5;
const OFFSET_DECAY_RATE = 2.0;

fn relaxed_offset(density_offset: f32, compression: f32, sph: StepParameters) -> f32 {
  let change = max((CREEP * compression - density_offset) * sph.relaxation, -(OFFSET_DECAY + OFFSET_DECAY_RATE * density_offset) * sph.substep_seconds);
  return clamp(density_offset + change, compression - MAX_ELASTIC_COMPRESSION / (1.0 + density_offset), compression);
}

fn kernel_at(other: u32, position: vec3f, inverse_radius: f32) -> f32 {
  return kernel(distance(unpack_xyz(spatial_hash[2u * other]), position) * inverse_radius);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  let packed = spatial_hash[2u * i];
  if packed.w == NO_INDEX {
    return;
  }
  let position = unpack_xyz(packed);
  var round_state = load_round_state(i);
  let sph = load_step_parameters(round_state.instance);
  let inverse_radius = 1.0 / sph.support_radius;
  let groups_of_four = (round_state.neighbours + 3u) / 4u;
  var sum = 1.0 - f32(4u * groups_of_four - round_state.neighbours);
  for (var n = 0u; n < groups_of_four; n++) {
    let others = neighbour_lists[plane_index(n, i)];
    sum += (kernel_at(others.x, position, inverse_radius) + kernel_at(others.y, position, inverse_radius))
      + (kernel_at(others.z, position, inverse_radius) + kernel_at(others.w, position, inverse_radius));
  }
  var density = sum / rest_kernel_sum(sph);
  var wall_gradient = vec3f();
  for (var n = 0u; n < round_state.walls; n++) {
    let wall = wall_near(i, n, sph, position, round_state.substeps_taken % ROUND_SUBSTEPS);
    density += wall.density;
    wall_gradient += wall.normal * wall.gradient;
  }
  let compression = max(density - 1.0, 0.0);
  round_state.density_offset = relaxed_offset(round_state.density_offset, compression, sph);
  store_round_state(i, round_state);
  let stiffness = sph.sound_speed * sph.sound_speed / (1.0 + compression);
  let oscillation = stiffness * dot(wall_gradient, wall_gradient) * sph.substep_seconds * sph.substep_seconds;
  let pressure = (compression - round_state.density_offset) * stiffness / max(oscillation / MAX_WALL_OSCILLATION, 1.0);
  pressures[2u * i] = pack_xyzw(position, bitcast<u32>(pressure));
  pressures[2u * i + 1u] = spatial_hash[2u * i + 1u];
}
