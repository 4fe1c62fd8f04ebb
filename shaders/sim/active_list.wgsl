#import "shared/active_list.wgsl"

@binding(auto) var<uniform> active_layout: ActiveListLayout;
@binding(auto) var<storage> active_list: array<vec4u>;

fn plane_index(plane: u32, item: u32) -> u32 {
  return plane * active_layout.items + item;
}

fn pack_xyzw(xyz: vec3f, w: u32) -> vec4u {
  return vec4u(bitcast<vec3u>(xyz), w);
}

fn unpack_xyz(packed: vec4u) -> vec3f {
  return bitcast<vec3f>(packed.xyz);
}
