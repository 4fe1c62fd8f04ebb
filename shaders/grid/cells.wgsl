// A grid has no bounds: its cells are folded into each instance's share of a table. The buffer holds two vec4 for each
// particle, in order of bucket: position and item, velocity and id. Where each bucket begins follows, four to a vec4.
#import "crowd/roll.wgsl"

// Cells that follow each other along x keep doing so. The rows are spread by Roberts's R2 sequence, which fills the
// table evenly whatever the crowd's shape, and never puts two of a search's nine rows together.
fn row_strides() -> vec2u {
  return vec2u(vec2f(0.75487767, 0.56984029) * f32(crowd.buckets));
}

// Unwrapped. A cell is a little wider than the reach, so that rounding cannot put a neighbour two cells away.
fn bucket_at(position: vec3f, reach: f32) -> u32 {
  let cell = bitcast<vec3u>(vec3i(clamp(floor(position * (0.999 / max(reach, 1e-20))), vec3f(-2e9), vec3f(2e9))));
  return cell.x + dot(cell.yz, row_strides());
}

fn wrapped(bucket: u32) -> u32 {
  return bucket & (crowd.buckets - 1u);
}
