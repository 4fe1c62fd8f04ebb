#import "shared/particles.wgsl"

const MAX_WORKGROUPS = 65535u;
const QUAD_VERTICES = 6u;

// The corner of a quad, drawn as two triangles, that a vertex is at. Each mask has one bit a vertex.
fn quad_corner(index: u32) -> vec2<bool> {
  return vec2<bool>((vec2u(0x32u, 0x2cu) >> vec2u(index % QUAD_VERTICES)) & vec2u(1u));
}

// Indirect dispatch and draw arguments for `count` jobs that hold `particles` slots in total.
fn indirect_args_for(count: u32, particles: u32) -> IndirectArgs {
  let workgroups = vec3u(min(count, MAX_WORKGROUPS), 1u, 1u);
  return IndirectArgs(workgroups, count, vec4u(particles * QUAD_VERTICES, 1u, 0u, 0u), vec4u(particles, 1u, 0u, 0u), vec4u(workgroups, 0u));
}
