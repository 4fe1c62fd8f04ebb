// The texels of split.wgsl.
#import "render/view.wgsl"

// The exponent keeps the packed ranks a normal float.
const RANKS_EXPONENT = 0x40000000u;
const RANK_BITS = 14u;

fn packed_ranks(params: DrawParams) -> u32 {
  return RANKS_EXPONENT | (params.end_rank << RANK_BITS) | params.first_rank;
}

// Between the two raw depths, the order of the draws decides what is on top.
fn surface_texel(front: f32, back: f32, rank: u32, ranks: u32) -> vec4f {
  // Interpolation rounds the depth of a surface that faces the camera.
  let tolerance = 1e-6 * front + 1e-30;
  return vec4f(front * view.depth_sign - tolerance, back * view.depth_sign + tolerance, f32(rank), bitcast<f32>(ranks));
}
