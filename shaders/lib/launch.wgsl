#import "shared/particles.wgsl"

const MAX_WORKGROUPS = 65535u;
const QUAD_VERTICES = 6u;

// For a list of `count` jobs that hold `particles` slots between them.
fn launch_for(count: u32, particles: u32) -> Launch {
  let workgroups = vec3u(min(count, MAX_WORKGROUPS), 1u, 1u);
  return Launch(workgroups, count, vec4u(particles * QUAD_VERTICES, 1u, 0u, 0u), vec4u(particles, 1u, 0u, 0u));
}

// The blocks of a chunk that hold particles, in the order in which they are stored.
struct BlockList {
  launch: Launch,
  blocks: array<Block>,
}

// The sprites that are left to the hardware, in the order in which they are stored.
struct WideList {
  launch: Launch,
  items: array<u32>,
}
