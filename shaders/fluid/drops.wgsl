// A fluid is weakly compressible SPH. Through a round its drops lie in the grid's order, with their own planes beside
// it, and a list of each one's neighbours: planes of four, so that their loads overlap, made up with the drop itself.
// The kernel declares `drops`.
#import "shared/particles.wgsl"
#import "crowd/roll.wgsl"

const DROP_FORCE = 0u;
const DROP_LEDGER = 1u;
const DROP_WALL_MOTION = 2u;
// For each wall: its normal, and its height along that.
const DROP_WALLS = 3u;

struct Ledger {
  instance: u32,
  substeps_taken: u32,
  neighbours: u32,
  walls: u32,
  is_spray: bool,
  slack: f32,
}

fn ledger_of(drop: u32) -> Ledger {
  let words = drops[in_plane(DROP_LEDGER, drop)];
  return Ledger(words.x, words.y, words.z / 8u, words.z % 4u, (words.z & 4u) != 0u, bitcast<f32>(words.w));
}

fn keep_ledger(drop: u32, ledger: Ledger) {
  let counts = 8u * ledger.neighbours + 4u * u32(ledger.is_spray) + ledger.walls;
  drops[in_plane(DROP_LEDGER, drop)] = vec4u(ledger.instance, ledger.substeps_taken, counts, bitcast<u32>(ledger.slack));
}

// Wendland's C2 kernel, by the share of the reach.
fn closeness(q: f32) -> f32 {
  let t = max(1.0 - q, 0.0);
  return t * t * t * t * (1.0 + 4.0 * q);
}

// How fast that falls, over q.
fn steepness(q: f32) -> f32 {
  let t = max(1.0 - q, 0.0);
  return 20.0 * t * t * t;
}

// What closeness adds up to at rest, with the drop's own.
fn rest_sum(pace: Pace) -> f32 {
  return select(2.4746, 2.844, pace.is_planar != 0u);
}

// The density that a wall lends a drop, and how fast that falls with distance. It is like that of a layer of fluid behind
// the wall, with the factors at which a tank holds its volume.
fn wall_density(pace: Pace, height: f32) -> vec2f {
  let q = (0.25 * pace.spacing + 1.5 * max(height, 0.0)) / pace.reach;
  return 0.85 * vec2f(closeness(q), steepness(q) * q * 1.5 / pace.reach);
}

struct Wall {
  normal: vec3f,
  density: f32,
  slope: f32,
}

// `substeps` since the round began.
fn wall_near(drop: u32, which: u32, pace: Pace, position: vec3f, substeps: u32) -> Wall {
  let plane = bitcast<vec4f>(drops[in_plane(DROP_WALLS + which, drop)]);
  let shift = xyz_of(drops[in_plane(DROP_WALL_MOTION, drop)]) * (f32(substeps) * pace.substep_seconds);
  let lent = wall_density(pace, dot(position - shift, plane.xyz) - plane.w);
  return Wall(plane.xyz, lent.x, lent.y);
}
