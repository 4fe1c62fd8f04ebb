// Writes the nearer of the host's depth and the opaque particles' to a texture in the format of depth.wgsl.
#import "shared/view.wgsl"
#import "render/depth_edges.wgsl"
#extern host_depth particles_depth SAMPLES

@binding(auto) var<uniform> depth_merge_params: DepthMergeParams;
@binding(auto) var merged_depth: texture_storage_2d<rgba32float, write>;

// Multiplied by the depth's sign.
fn sample_depth(pixel: vec2u, sample: u32) -> f32 {
  let sign = depth_merge_params.depth_sign;
  var depth = max(sign, 0.0);
  if depth_merge_params.has_host_depth != 0u {
    depth = textureLoad(host_depth, depth_merge_params.corner + pixel, i32(sample % SAMPLES)).x * sign;
  }
  if depth_merge_params.has_particles != 0u {
    depth = min(depth, textureLoad(particles_depth, pixel, i32(sample % SAMPLES)).x * sign);
  }
  return depth;
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(merged_depth)) {
    return;
  }
  let depths = vec4f(sample_depth(id.xy, 0u), sample_depth(id.xy, 1u), sample_depth(id.xy, 2u), sample_depth(id.xy, 3u));
  let k = depth_merge_params.distance_from_depth;
  let distances = (k.x * abs(depths) + k.y) / max(k.z * abs(depths) + k.w, vec4f(1e-20));
  textureStore(merged_depth, id.xy, vec4f(group_samples(depths, distances), 0.0));
}
