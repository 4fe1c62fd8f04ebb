// Finds each instance's bounding box as its particles are stepped, for frustum culling and for the host. The generated
// code declares `drawn_radius`, in simulation space and in pixels.
#import "lib/bounds.wgsl"
#import "lib/floating_origin.wgsl"
#import "sim/emissions.wgsl"

// Of this invocation's particles.
var<private> own_bounds: Bounds = Bounds(vec3f(LARGE_FLOAT), vec3f(-LARGE_FLOAT), 0.0);
var<workgroup> workgroup_bounds: array<atomic<u32>, BOUNDS_WORDS>;

// It takes the instance as a parameter, so that a compiler can see that it is uniform. Particles that come to rest have
// no later step in which to find them.
fn finds_bounds(instance: u32) -> bool {
  return CAN_REST || (table.rows[instance].instance.flags & NO_BOUNDS) == 0u;
}

// A particle is drawn somewhere between its two states, or back along its last velocity.
fn include_in_bounds(before: Particle, after: Particle, steps: f32) {
  set_clock(steps);
  let first_radius = drawn_radius(before);
  set_clock(0.0);
  let radius = min(max(first_radius, drawn_radius(after)), vec2f(LARGE_FLOAT));
  let start = before.position - storage_origin();
  let end = relative_position(after.position);
  let rewound = end - after.velocity * (steps * STEP_SECONDS);
  own_bounds.low = min(own_bounds.low, min(min(start, end), rewound) - radius.x);
  own_bounds.high = max(own_bounds.high, max(max(start, end), rewound) + radius.x);
  own_bounds.pixels = max(own_bounds.pixels, radius.y);
}

fn has_own_bounds() -> bool {
  return own_bounds.low.x <= own_bounds.high.x;
}

// The loads keep all but a few invocations from contending for the atomics.
fn raise_instance_bound(word: u32, key: u32) {
  if key > atomicLoad(&emissions[instance_index].bounds[word]) {
    atomicMax(&emissions[instance_index].bounds[word], key);
  }
}

fn raise_workgroup_bound(word: u32, key: u32) {
  if key > atomicLoad(&workgroup_bounds[word]) {
    atomicMax(&workgroup_bounds[word], key);
  }
}

// For a workgroup whose particles are all of one instance. It starts from what other workgroups have found.
fn begin_bounds(lane: u32) {
  if lane < BOUNDS_WORDS && finds_bounds(instance_index) {
    atomicStore(&workgroup_bounds[lane], atomicLoad(&emissions[instance_index].bounds[lane]));
  }
}

// Every invocation must call it.
fn reduce_bounds(instance: u32, lane: u32) {
  if !finds_bounds(instance) {
    return;
  }
  workgroupBarrier();
  if has_own_bounds() {
    var keys = keys_of_bounds(own_bounds);
    for (var word = 0u; word < BOUNDS_WORDS; word++) {
      raise_workgroup_bound(word, keys[word]);
    }
  }
  workgroupBarrier();
  if lane < BOUNDS_WORDS {
    raise_instance_bound(lane, atomicLoad(&workgroup_bounds[lane]));
  }
}

// For a workgroup whose particles may be of several instances.
fn store_own_bounds() {
  var keys = keys_of_bounds(own_bounds);
  for (var word = 0u; word < select(0u, BOUNDS_WORDS, has_own_bounds()); word++) {
    raise_instance_bound(word, keys[word]);
  }
}
