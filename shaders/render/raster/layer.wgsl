// Writes a finished pixel of the compute rasteriser's layer, as premultiplied colour and alpha.
#import "shared/tiles.wgsl"
#import "lib/math.wgsl"
#import "render/depth.wgsl"
#import "render/layer_motion.wgsl"
#import "render/layer_params.wgsl"
#import "render/splat/fixed_point.wgsl"

@binding(auto) var under_layer: UnfilterableTexture;
// The same records as the far samples of depth edges see them.
@binding(auto) var far_layer: UnfilterableTexture;
@binding(auto) var layer: texture_storage_2d<rgba16float, write>;
// For composite_edges.wgsl: the alpha of the near samples and of the far ones, and the far ones' mask.
@binding(auto) var edge_alphas: texture_storage_2d<rgba16float, write>;
@binding(auto) var<storage, read_write> accumulator: array<vec4u>;

// Also clears it for the next view.
fn take_accumulated(pixel: vec2u) -> vec3f {
  let index = pixel.y * view.size.x + pixel.x;
  let sum = accumulator[index];
  if any(sum != vec4u()) {
    accumulator[index] = vec4u();
  }
  return radiance_of_sum(sum);
}

fn group_fractions(edge: DepthEdge) -> vec2f {
  return vec2f(1.0 - edge.far_fraction, edge.far_fraction);
}

// The means of a pixel's near samples and of its far ones.
fn group_means(samples: vec4f, edge: DepthEdge) -> vec2f {
  let is_far = vec4f(far_samples(edge));
  let groups = mat2x4f(1.0 - is_far, select(is_far, vec4f(1.0), edge.far_mask == 0u));
  return samples * groups / (vec4f(1.0) * groups);
}

// `transmittance` is that of the pixel's near samples and of its far ones.
fn store_samples(pixel: vec2u, radiance: vec3f, transmittance: vec2f, edge: DepthEdge) {
  var color = radiance;
  if layer_params.has_splats != 0u {
    color += take_accumulated(pixel);
  }
  var uncovered = group_fractions(edge);
  if layer_params.has_under != 0u {
    // What is opaque in it is what made the edge, so it covers the near samples first.
    let under = textureLoad(under_layer, pixel, 0);
    let covered = vec2f(min(under.a, uncovered.x), max(under.a - uncovered.x, 0.0));
    color += under.rgb * dot(select(uncovered, covered / under.a, under.a > 0.0), transmittance);
    uncovered -= covered;
  }
  let alpha = saturate(1.0 - dot(uncovered, transmittance));
  textureStore(layer, pixel, vec4f(min(color, vec3f(MAX_HALF_FLOAT)), alpha));
  if layer_params.has_edge_alphas != 0u {
    let alphas = saturate(1.0 - uncovered * transmittance / max(group_fractions(edge), vec2f(0.25)));
    textureStore(edge_alphas, pixel, vec4f(select(alphas, vec2f(alpha), edge.far_mask == 0u), f32(edge.far_mask), 0.0));
  }
}

// `blended` is colour and transmittance.
fn store_pixel(pixel: vec2u, blended: vec4f) {
  if any(pixel >= view.size) {
    return;
  }
  var edge = DepthEdge();
  if layer_params.has_far != 0u {
    edge = depth_edge_at(pixel);
  }
  var far = vec4f();
  if edge.far_fraction > 0.0 {
    far = textureLoad(far_layer, pixel, 0);
  }
  store_samples(pixel, mix(blended.rgb, far.rgb, edge.far_fraction), vec2f(blended.a, 1.0 - far.a), edge);
}
