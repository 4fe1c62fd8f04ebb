#import "render/depth.wgsl"

// For blur: the velocity of what a pixel shows, and its signed depth.
@binding(auto) var layer_motion: texture_storage_2d<rgba32float, write>;

// For a pixel that shows nothing.
fn no_motion() -> vec4f {
  return vec4f(vec3f(), far_plane_depth());
}
