// Particles that interact, through a neighbour search or a solver, are gathered into the active list at the start of
// their step. It has an item for each lane of each listed block, and is a structure of arrays (SoA): consecutive planes
// of vec4, as many as the emitter needs.

// The position, and the particle's index in `state`.
const POSITION_PLANE = 0u;
// The velocity and the id.
const VELOCITY_PLANE = 1u;
// The solver's own words. The first is 0 for a particle that the solver leaves to the ordinary step.
const SOLVER_PLANE = 2u;
// The force, which is constant through the step.
const FORCE_PLANE = 3u;
// The step's first impact, if there are colliders.
const HIT_PLANE = 4u;
const HIT_PLANES = 3u;

const NO_INDEX = 0xffffffffu;

struct ActiveListLayout {
  // In each plane.
  items: u32,
  // Of a spatial hash, for each instance: a power of two.
  buckets: u32,
  segment_blocks: u32,
  instance_segments: u32,
  // The capacity.
  instances: u32,
}

// The indirect arguments that build a spatial hash: a SortJob, and then those of sim/spatial_hash/fill.wgsl.
struct SpatialHashArgs {
  sort_workgroups: vec3u,
  count: u32,
  fill_workgroups: vec3u,
}
