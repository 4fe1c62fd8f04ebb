// Keeps the nearer of the host's depth and the opaque particles', where any shader can read it. It follows a file that
// declares `host_depth`.
#import "shared/view.wgsl"

@group(0) @binding(1) var<uniform> merging: Merging;
@group(0) @binding(2) var particles_depth: ExactTexture;
@group(0) @binding(3) var merged: texture_storage_2d<r32float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(merged)) {
    return;
  }
  var depth = max(merging.depth_sign, 0.0);
  if merging.has_host_depth != 0u {
    depth = textureLoad(host_depth, id.xy, 0).x * merging.depth_sign;
  }
  if merging.has_particles != 0u {
    depth = min(depth, textureLoad(particles_depth, id.xy, 0).x * merging.depth_sign);
  }
  textureStore(merged, id.xy, vec4f(abs(depth)));
}
