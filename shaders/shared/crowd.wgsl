// A crowd is an emitter whose particles feel each other: through a search for neighbours, or as cloth or fluid.

// A step of it begins with a roll of the living, which has an item for each lane of each listed block. The roll is
// planes of vec4, one after another, of which a crowd has as many as it needs.
// The position, and the particle's index in `state`.
const PLACE_PLANE = 0u;
// The velocity and the id.
const MOTION_PLANE = 1u;
// A solver's: its duty, and the force that holds through the step.
const DUTY_PLANE = 2u;
const FORCE_PLANE = 3u;
// The contact that matters most, if there are colliders.
const TOUCH_PLANE = 4u;
const TOUCH_PLANES = 3u;

// In place of an index.
const NOBODY = 0xffffffffu;

struct Crowd {
  // In each plane of the roll.
  items: u32,
  // Each instance's share of a grid's table: a power of two.
  buckets: u32,
  segment_blocks: u32,
  instance_segments: u32,
  // The most that there is room for.
  instances: u32,
}

// The indirect arguments that build a grid: the sort's job, and then the gathering's.
struct GridOrders {
  sort_workgroups: vec3u,
  count: u32,
  gather_workgroups: vec3u,
}

// A node of cloth has these planes, besides two copies of its place.
const NODE_PLANES = 4u;
// Jacobi iteration stays stable if a substep takes back no more than this share of a link's stretch, and of a bend.
const MOST_STRETCH_GAIN = 0.25f;
const MOST_BEND_GAIN = 0.003f;

// A fluid finds its neighbours anew for each round of substeps.
const ROUND_SUBSTEPS = 4u;
// The most rounds in a second.
const ROUND_RATE = 960u;
// And in a step.
const MOST_ROUNDS = 128u;
// Twice as many as a drop has at rest.
const LISTED_NEIGHBOURS = 64u;
const MOST_WALLS = 3u;
// A drop's own planes: its force, its ledger, the walls' velocity, and the walls.
const DROP_PLANES = 6u;

// The indirect arguments of a round's kernels, and how many rounds are still to come.
struct Rounds {
  workgroups: vec3u,
  left: atomic<u32>,
}
