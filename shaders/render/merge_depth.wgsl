// Writes the nearer of the host's depth and the opaque particles' to a texture that any shader can read.
#import "shared/view.wgsl"
#import "lib/exact_texture.wgsl"
#extern host_depth

@binding(auto) var<uniform> depth_merge_params: DepthMergeParams;
@binding(auto) var particles_depth: UnfilterableTexture;
@binding(auto) var merged: texture_storage_2d<r32float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(merged)) {
    return;
  }
  var depth = max(depth_merge_params.depth_sign, 0.0);
  if depth_merge_params.has_host_depth != 0u {
    depth = textureLoad(host_depth, id.xy, 0).x * depth_merge_params.depth_sign;
  }
  if depth_merge_params.has_particles != 0u {
    depth = min(depth, textureLoad(particles_depth, id.xy, 0).x * depth_merge_params.depth_sign);
  }
  textureStore(merged, id.xy, vec4f(abs(depth)));
}
