// For an expand kernel that makes no splats.
#import "render/splat/bins.wgsl"
#extern Primitive

fn splat_of(primitive: Primitive, lane: u32) -> vec2u {
  return vec2u(NO_BIN, 0u);
}
