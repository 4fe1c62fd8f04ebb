// The layout of particle storage and per-emitter state. This folder's structs and constants are compiled as C++ too.

// Slots that one workgroup handles.
const BLOCK_SLOTS = 256u;
// Blocks that are compacted together. One workgroup scans a whole segment.
const SEGMENT_BLOCKS = 256u;
// An emitter of at most this many blocks an instance is stepped by one workgroup an instance, in one dispatch.
const SMALL_EMITTER_BLOCKS = 32u;

// Words in a block's death mask.
const MASK_WORDS = 8u;
// Stands for infinity, which WGSL does not have.
const LARGE_FLOAT = 1e30f;

// Instance flags. It has particles to draw.
const DRAWABLE = 1u;
// It takes a step in this round.
const STEPPING = 2u;
// That step is step 0, which has no duration and spawns only what is due at time 0.
const STARTING = 4u;
// Its rates and bursts spawn nothing more.
const STOPPED = 8u;
// It was teleported since the previous step.
const TELEPORTED = 16u;
// It is prewarming, and must not be drawn.
const HIDDEN = 32u;
// It is prewarming, and reports no events to the host.
const WARMING = 64u;
// It cannot be culled: the latest step does not find its bounds, or what its sizes depend on has changed since.
const NO_BOUNDS = 128u;
// It drops the births outside `birth_window`.
const FILTERS_BIRTHS = 256u;
// The host has not set one of the emitter's inputs, so it has no births, and does not morph.
const LACKS_INPUT = 512u;
// This step drops the emitter's particles, and numbers its births from 0 again.
const REPLACING = 1024u;
// It is the emitter's first step since a reload or a call of the host's, so nothing rests through it.
const WOKEN = 2048u;

// The limit on the events that one particle sends to one trigger in a step.
const MAX_EVENTS_PER_PARTICLE = 4096u;
// The limit on the events that one trigger receives in a step, per instance.
const MAX_EVENTS_PER_STEP = 16000000u;
// Arrays that a parent stores for each of its sub-emitters.
const EVENT_RECORD_ARRAYS = 3u;

struct Inputs {
  pointer: vec3f,
  pointer_active: u32,
  viewport: vec2f,
  simulated_share: f32,
}

// The CPU uploads a table for each pool, with a row for each emitter of each instance: this, an EmitterRow, and the
// params. In shaders, an instance's index is that of its row.
struct Instance {
  flags: u32,
  seed: u32,
  // The latest step, and the time at which it ends, split so that it stays precise for years.
  step: u32,
  whole_seconds: u32,
  fractional_seconds: f32,
  // How far that time is ahead of the time shown, in steps.
  steps_ahead: f32,
  // A view draws it if they have a bit in common.
  layers: u32,
  // Distance LOD: multiplies rates and bursts.
  rate_scale: f32,
  // The transform at the start and the end of the step, as the rows of an affine matrix. In a round in which the
  // instance takes no step, `before` is the transform at the time shown.
  world_from_local_before: mat3x4f,
  world_from_local_after: mat3x4f,
  // World-space positions are stored relative to this, which follows the instance. See lib/floating_origin.wgsl.
  storage_origin: vec3f,
  // From the end of the host's frame to the end of the step.
  seconds_after_frame: f32,
  // The previous step's `storage_origin`, less this one's.
  origin_change: vec3f,
  // Identifies it in the host's events.
  instance_handle: u32,
  // The host's seconds in one of the instance's.
  inverse_speed: f32,
  // The address of its directory, if it has assets of its own. See shared/assets.wgsl.
  directory: u32,
  // Its start and its exclusive end, in steps before the step's end. See EmitterFilter.
  birth_window: vec2f,
}

struct EmitterRow {
  // Among the emitters that share the pool. It selects their constants.
  member: u32,
  // The row's index among that emitter's rows of its chunk.
  ordinal: u32,
  capacity: u32,
  // The capacity plus its spare slots. The segments may have more.
  max_slots: u32,
  // How many instances its effect has.
  instances: u32,
  // The host's bursts for this step: their births, and their range of the event queue, as HostBursts.
  host_births: u32,
  first_host_burst: u32,
  host_bursts: u32,
}

// In simulation space.
struct HostBurst {
  // Takes the place of the instance's transform.
  transform: mat3x4f,
  velocity: vec3f,
  // The births of the row's bursts up to and including this one.
  end: u32,
}

const HOST_BURST_VECTORS = 4u;

// Particle LOD (see lib/thinning.wgsl): only particles whose rank is below `fraction` exist.
struct Thinning {
  fraction: f32,
  // `fraction` applies to particles younger than this many steps, and `previous_fraction` to the older ones.
  fraction_age: f32,
  previous_fraction: f32,
  // Drawing a smaller fraction would leave too few particles to keep the effect's shape.
  min_drawn_fraction: f32,
}

// The spawn state that sim/plan.wgsl keeps from step to step.
struct Plan {
  // The rate's integral, less the births so far, in units of 2^-32 / steps per second: low word first.
  rate_accumulator: vec2u,
  spawned: vec2u,
  overflowed: vec2u,
  has_emitted_by_rate: u32,
  // The latest step's births, from bursts and from the rate. See RateBirths in sim/births.wgsl.
  first_id: u32,
  burst_births: u32,
  rate_births: u32,
  rate_per_step: f32,
  rate_remainder: f32,
  rate_lag: f32,
  // Counts the unbroken runs of emission. A ribbon joins only particles of one run.
  is_emitting: u32,
  emission_run: u32,
  // 0 while any particle is alive.
  idle_flags: u32,
  thinning: Thinning,
}

// Idle flags. But for a parent's events and the host's bursts, none will spawn: while the params, the pointer, the
// viewport and the transform stay as they are; or ever.
const AWAITS_INPUT = 1u;
const FINISHED = 2u;

// Warning flags, which stay set until the instance restarts: a neighbour search was subsampled, a solver's stiffness
// was clamped, or a trigger had more events in a step than the limits allow.
const NEIGHBOURS_SAMPLED = 1u;
const STIFFNESS_LIMITED = 2u;
const EVENTS_LIMITED = 4u;

// Slots for max-reductions over an instance's particles. See sim/maxima.wgsl.
const MAXIMA = 16u;

// An axis-aligned bounding box (AABB) is kept as maxima of keys that sort as floats do: the negated minimum corner, the
// maximum corner, and a margin in logical pixels. Zeros are empty. It is relative to the storage origin.
const BOUNDS_WORDS = 7u;

// The state of one emitter of one instance.
struct Emission {
  plan: Plan,
  // Of all that can be drawn until the next step.
  bounds: array<atomic<u32>, BOUNDS_WORDS>,
  invalid: atomic<u32>,
  // The longest lifetime of any particle that thinning has culled, in steps.
  longest_thinned: atomic<u32>,
  // How many events the parent has sent for this step, and their offset in the event queue.
  events: atomic<u32>,
  first_event: atomic<u32>,
  // Events past the limits, which were dropped: low word first.
  excess_events: array<atomic<u32>, 2>,
  warning_flags: atomic<u32>,
  // Where particles could rest: one has had a velocity.
  is_moving: atomic<u32>,
  maxima: array<atomic<u32>, MAXIMA>,
  // The solver's persistent per-instance state.
  solver_counter: atomic<u32>,
  solver_words: array<vec4u, 3>,
}

// A range of slots that belongs to one instance. It is double-buffered: a step's stream compaction goes from one side
// to the other. Particles that never die have one side, and while none moves, a segment with no births skips its steps.
struct Segment {
  side: u32,
  // Slots in use after the latest step, including the particles that died in it.
  filled: u32,
  dead: atomic<u32>,
  // Living particles whose lifetime ends in the next step.
  expiring: atomic<u32>,
  // The latest step's work: slots to read from the other side, slots whose death bits may be set, and births.
  source_count: u32,
  death_mask_count: u32,
  births: u32,
  first_birth: u32,
  stepping: u32,
  // Blocks that the step or a draw must visit.
  blocks: u32,
  // The skipped steps that the stored ages lack: now, and before the latest step that it took.
  rested_steps: u32,
  source_rested_steps: u32,
}

// The segments that share one binding, and the dimensions of their pool.
struct Chunk {
  first_segment: u32,
  segment_blocks: u32,
  instance_segments: u32,
}

// One workgroup's job. Counts are of this block's lanes.
struct Block {
  index: u32,
  side: u32,
  instance: u32,
  filled: u32,
  segment: u32,
  source_count: u32,
  // Lanes from here to `filled` spawn particles. `first_birth` is the first one's index among the step's births.
  first_newborn: u32,
  first_birth: u32,
  rested_steps: u32,
  thinning: Thinning,
}

// Indirect arguments, at the head of a list of work.
struct IndirectArgs {
  workgroups: vec3u,
  count: u32,
  quads: vec4u,
  points: vec4u,
  // As `workgroups`, but none if no block takes a step.
  step_workgroups: vec4u,
}

// The dimensions of a parent's pool and of its sub-emitter's event queue.
struct EventRouting {
  segment_blocks: u32,
  instance_segments: u32,
  instance_events: u32,
}

// The view for depth buffer collision.
struct CollisionView {
  // The matrices take positions relative to this.
  origin: vec3f,
  clip_from_world: mat4x4f,
  world_from_clip: mat4x4f,
  // 1, or -1 for reversed Z; 0 if there is no such view.
  depth_sign: f32,
}

// Which of a chunk's segments to read back.
struct ExportRange {
  first_segment: u32,
  instance: u32,
}
