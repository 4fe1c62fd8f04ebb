// Resolves the hardware's multisampled image of opaque particles to a layer, less the samples that the host's scene
// hides. A copy of the host's depth to test against, and a resolve in the pass, would each be a fullscreen draw.
#import "render/raster/layer.wgsl"

@binding(auto) var opaque_color: texture_multisampled_2d<f32>;
@binding(auto) var particles_depth: texture_multisampled_2d<f32>;
@binding(auto) var host_depth: texture_multisampled_2d<f32>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = min(id.xy, view.size - 1u);
  var sum = vec4f();
  for (var sample = 0; sample < 4; sample++) {
    let depths = view.depth_sign * vec2f(textureLoad(particles_depth, pixel, sample).x, textureLoad(host_depth, pixel, sample).x);
    if depths.x < far_plane_depth() && depths.x <= depths.y {
      sum += 0.25 * textureLoad(opaque_color, pixel, sample);
    }
  }
  store_pixel(id.xy, vec4f(sum.rgb, 1.0 - sum.a));
}
