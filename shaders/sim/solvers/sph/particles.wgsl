// Weakly compressible SPH: Becker and Teschner, "Weakly Compressible SPH for Free Surface Flows", 2007, with the linear
// equation of state p = c² (ρ - ρ₀), and densities in units of ρ₀. Through a round, particles are indexed in the order
// of the spatial hash.
#import "shared/particles.wgsl"
#import "sim/solvers/sph/shared.wgsl"
#import "sim/solvers/sph/step_parameters.wgsl"
#import "sim/spatial_hash/cells.wgsl"

// Planes of four neighbours, so that their loads overlap. A list is padded with the particle's own index.
@binding(auto) var<storage> neighbour_lists: array<vec4u>;

// SPH_PLANES planes, as follows.
@binding(auto) var<storage, read_write> sph_particles: array<vec4u>;
const SPH_FORCE = 0u;
const SPH_STATE = 1u;
const SPH_WALL_VELOCITY = 2u;
// For each wall: its normal, and its height along that.
const SPH_WALLS = 3u;

struct RoundState {
  instance: u32,
  substeps_taken: u32,
  neighbours: u32,
  walls: u32,
  is_spray: bool,
  density_offset: f32,
}

fn load_round_state(i: u32) -> RoundState {
  let words = sph_particles[plane_index(SPH_STATE, i)];
  return RoundState(words.x, words.y, words.z / 8u, words.z % 4u, (words.z & 4u) != 0u, bitcast<f32>(words.w));
}

fn store_round_state(i: u32, round_state: RoundState) {
  let counts = 8u * round_state.neighbours + 4u * u32(round_state.is_spray) + round_state.walls;
  sph_particles[plane_index(SPH_STATE, i)] = vec4u(round_state.instance, round_state.substeps_taken, counts, bitcast<u32>(round_state.density_offset));
}

// The C2 kernel, unnormalised, of q = distance / support radius: Wendland, "Piecewise Polynomial, Positive Definite and
// Compactly Supported Radial Functions of Minimal Degree", 1995.
fn kernel(q: f32) -> f32 {
  let t = max(1.0 - q, 0.0);
  return t * t * t * t * (1.0 + 4.0 * q);
}

// -(dW/dq) / q.
fn kernel_gradient(q: f32) -> f32 {
  let t = max(1.0 - q, 0.0);
  return 20.0 * t * t * t;
}

// The kernel's sum over a cubic or square lattice at rest, with the particle itself.
fn rest_kernel_sum(sph: StepParameters) -> f32 {
  return select(2.4746, 2.844, sph.is_planar);
}

// A wall counts as one more particle, at this distance in spacings plus a multiple of the height above it, and of this
// weight. They are fitted so that a tank holds its volume.
const WALL_OFFSET = 0.25;
const WALL_HEIGHT_SCALE = 1.5;
const WALL_WEIGHT = 0.85;

// The density that a wall adds, and how fast that falls with height.
fn wall_density(sph: StepParameters, height: f32) -> vec2f {
  let q = (WALL_OFFSET * sph.spacing + WALL_HEIGHT_SCALE * max(height, 0.0)) / sph.support_radius;
  return WALL_WEIGHT * vec2f(kernel(q), kernel_gradient(q) * q * WALL_HEIGHT_SCALE / sph.support_radius);
}

struct Wall {
  normal: vec3f,
  density: f32,
  gradient: f32,
}

// `substeps` since the round began.
fn wall_near(i: u32, which: u32, sph: StepParameters, position: vec3f, substeps: u32) -> Wall {
  let plane = bitcast<vec4f>(sph_particles[plane_index(SPH_WALLS + which, i)]);
  let shift = unpack_xyz(sph_particles[plane_index(SPH_WALL_VELOCITY, i)]) * (f32(substeps) * sph.substep_seconds);
  let contribution = wall_density(sph, dot(position - shift, plane.xyz) - plane.w);
  return Wall(plane.xyz, contribution.x, contribution.y);
}
