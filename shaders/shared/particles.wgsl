// How particles are filed. The structs and constants of this folder are compiled as C++ too.

// Slots that one workgroup handles.
const BLOCK_SLOTS = 256u;
// Blocks that are compacted together. One workgroup scans a whole segment.
const SEGMENT_BLOCKS = 256u;
// Words in a block's bit mask.
const MASK_WORDS = 8u;
// Stands for infinity, which WGSL does not have.
const LARGE_FLOAT = 1e30f;

// The instance has particles worth drawing.
const SHOWN = 1u;
// It takes a step in this round.
const STEPPING = 2u;
// That step is its first: an instant, in which only births at its very start happen.
const STARTING = 4u;
// Its rates and bursts give no more births.
const STOPPED = 8u;
// It was teleported since the step before.
const JUMPED = 16u;
// It is warming up, and is not to be drawn.
const HIDDEN = 32u;

// The most events that one particle's life gives a trigger in one step.
const MAX_EVENTS_PER_PARTICLE = 4096u;
// And the most that a trigger takes in a step, for one instance.
const MAX_EVENTS_PER_STEP = 16000000u;
// Arrays that a parent stores for each trigger that it feeds.
const EVENT_RECORD_ARRAYS = 3u;

struct Inputs {
  pointer: vec3f,
  pointer_active: u32,
  viewport: vec2f,
  simulated_share: f32,
}

// An instance's row of the table that the CPU uploads. Its params and the host's bursts follow it.
struct Instance {
  flags: u32,
  seed: u32,
  // The latest step, and the time at which it ends, split so as to stay precise for years.
  step: u32,
  whole_seconds: u32,
  part_second: f32,
  // How far that is beyond the time shown, in steps.
  lead: f32,
  // Where the instance is at the start and the end of the step; the rows of an affine matrix. In a round in which it
  // takes no step, `before` is where it is at the time shown.
  world_from_local_before: mat3x4f,
  world_from_local_after: mat3x4f,
}

// Which of an emitter's particles exist, when it is thinned: those whose rank is below the share.
struct Thinning {
  share: f32,
  // The share holds for those younger than this many steps. The older have lived through a smaller one.
  since: f32,
  earlier_share: f32,
  // Drawing fewer than this share would leave too few to keep the effect's shape.
  least_drawn: f32,
}

// What planning keeps from step to step.
struct Plan {
  // The rate's integral, less the births that it has paid for, in units of 2^-32 / steps per second: low word first.
  owed: vec2u,
  spawned: vec2u,
  overflowed: vec2u,
  has_streamed: u32,
  // The latest step's births. Those of the rate are the stream.
  first_id: u32,
  burst_births: u32,
  stream_births: u32,
  stream_per_step: f32,
  stream_remainder: f32,
  stream_lag: f32,
  // Ribbons join only particles that were born in one unbroken flow.
  is_flowing: u32,
  flows: u32,
  // None are alive, and none will be born unless a parent or the host asks.
  is_idle: u32,
  thinning: Thinning,
}

// Warning flags, which stay set until the instance restarts: a neighbour search was subsampled, a solver was less stiff
// than it was asked to be, or a trigger had more events in a step than the limits allow.
const NEIGHBOURS_SAMPLED = 1u;
const STIFFNESS_LIMITED = 2u;
const EVENTS_LIMITED = 4u;

// Slots for max-reductions over an instance's particles. See sim/maxima.wgsl.
const MAXIMA = 16u;

// One emitter of one instance.
struct Emission {
  plan: Plan,
  invalid: atomic<u32>,
  // In steps: the longest life that thinning has cut short.
  longest_thinned: atomic<u32>,
  // What the parent has delivered for this step, and where in the inbox.
  events: atomic<u32>,
  first_event: atomic<u32>,
  // Those that it could not deliver: low word first.
  excess_events: array<atomic<u32>, 2>,
  warning_flags: atomic<u32>,
  maxima: array<atomic<u32>, MAXIMA>,
  // The solver's own, which last from step to step.
  solver_counter: atomic<u32>,
  solver_words: array<vec4u, 3>,
}

// A run of slots with a single owner. It is stored twice, and a step compacts it from one side to the other.
struct Segment {
  side: u32,
  // Slots in use after the latest step, with the particles that died in it.
  filled: u32,
  dead: atomic<u32>,
  // The living whose time runs out in the next step.
  expiring: atomic<u32>,
  // The latest step's orders: slots to read, slots whose death bits may be set, and births.
  carried: u32,
  marked: u32,
  births: u32,
  first_birth: u32,
  stepping: u32,
  // Blocks that the step or a draw must visit.
  blocks: u32,
}

// The segments that share one binding, and the shape of the pool that they belong to.
struct Chunk {
  first_segment: u32,
  segment_blocks: u32,
  instance_segments: u32,
  capacity: u32,
  // The capacity and its spare slots. The segments may have more.
  room: u32,
}

// One workgroup's job. Counts are of this block's lanes.
struct Block {
  index: u32,
  side: u32,
  instance: u32,
  filled: u32,
  segment: u32,
  carried: u32,
  // Lanes from here to `filled` give birth, and the first of them has this number among the step's births.
  first_newborn: u32,
  first_birth: u32,
  thinning: Thinning,
}

// Indirect arguments, at the head of a list of work.
struct IndirectArgs {
  workgroups: vec3u,
  count: u32,
  quads: vec4u,
  points: vec4u,
}

// The way from a parent's blocks to a child's inbox.
struct EventRouting {
  segment_blocks: u32,
  instance_segments: u32,
  instance_events: u32,
}

// The view whose depth particles collide with.
struct CollisionView {
  clip_from_world: mat4x4f,
  world_from_clip: mat4x4f,
  // 1, or -1 where depth is reversed; 0 if there is no such view.
  depth_sign: f32,
}

// Which of a chunk's segments to copy out.
struct ExportRange {
  first_segment: u32,
  instance: u32,
}
