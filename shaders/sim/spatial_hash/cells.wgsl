// A spatial hash: an unbounded uniform grid whose cells are folded into a table of buckets, one table for each instance.
// Teschner et al., "Optimized Spatial Hashing for Collision Detection of Deformable Objects", 2003; built by sorting, as
// in Green, "Particle Simulation using CUDA", 2010.
#import "sim/active_list.wgsl"

// Two vec4 for each particle, in order of bucket: position and item, velocity and id. The index at which each bucket
// starts follows, four to a vec4.
@binding(auto) var<storage> spatial_hash: array<vec4u>;

// Cells that follow each other along x keep doing so. The rows are spread by Roberts's R2 sequence, which fills the
// table evenly whatever the particles' distribution, and never puts two of a search's nine rows together.
fn row_strides() -> vec2u {
  return vec2u(vec2f(0.75487767, 0.56984029) * f32(active_layout.buckets));
}

// Unwrapped. A cell is a little wider than `cell_size`, so that rounding cannot put a neighbour two cells away.
fn bucket_at(position: vec3f, cell_size: f32) -> u32 {
  let cell = bitcast<vec3u>(vec3i(clamp(floor(position * (0.999 / max(cell_size, 1e-20))), vec3f(-2e9), vec3f(2e9))));
  return cell.x + dot(cell.yz, row_strides());
}

fn wrapped(bucket: u32) -> u32 {
  return bucket & (active_layout.buckets - 1u);
}
