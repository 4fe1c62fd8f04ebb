// The kernel declares `crowd` and `roll`.
#import "shared/crowd.wgsl"

fn in_plane(plane: u32, item: u32) -> u32 {
  return plane * crowd.items + item;
}

// A vector, with a word beside it.
fn tagged(v: vec3f, tag: u32) -> vec4u {
  return vec4u(bitcast<vec3u>(v), tag);
}

fn xyz_of(packed: vec4u) -> vec3f {
  return bitcast<vec3f>(packed.xyz);
}
