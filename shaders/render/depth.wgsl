// The depth of all that is opaque. A host's own texture has only the first channel. One that mote has merged describes
// edges too, where a pixel's MSAA samples fall into a near and a far group:
//   x: the depth of the near group, or of the whole pixel
//   y: the depth of the far group
//   z: the sample mask of the far group; or below 1, its fraction of an edge that the lens has blurred
//   w: the mask of the samples that opaque records of the compute rasteriser cover
//
// Depths are returned multiplied by `view.depth_sign`, so that smaller is nearer with reversed Z too.
#import "lib/exact_texture.wgsl"
#import "render/depth_edges.wgsl"
#import "render/view.wgsl"

@binding(auto) var scene_depth: UnfilterableTexture;

fn near_plane_depth() -> f32 {
  return min(view.depth_sign, 0.0);
}

fn far_plane_depth() -> f32 {
  return max(view.depth_sign, 0.0);
}

fn depth_at(pixel: vec2u) -> f32 {
  if view.has_depth == 0u {
    return far_plane_depth();
  }
  return textureLoad(scene_depth, pixel, 0).x * view.depth_sign;
}

struct DepthEdge {
  far_depth: f32,
  // 0 where there is no edge.
  far_fraction: f32,
  far_mask: u32,
}

fn far_fraction_of(texel: vec4f) -> f32 {
  return 0.25 * f32(countOneBits(u32(texel.z))) + fract(texel.z);
}

fn depth_edge_at(pixel: vec2u) -> DepthEdge {
  if view.has_depth_edges == 0u {
    return DepthEdge();
  }
  let texel = textureLoad(scene_depth, pixel, 0);
  return DepthEdge(texel.y * view.depth_sign, far_fraction_of(texel), u32(texel.z));
}

fn far_samples(edge: DepthEdge) -> vec4<bool> {
  return (vec4u(edge.far_mask) & SAMPLE_BITS) != vec4u();
}

fn is_soft_edge(edge: DepthEdge) -> bool {
  return edge.far_mask == 0u && edge.far_fraction > 0.0;
}

// For surfaces. A soft edge hides its share of them only after they have been blurred.
fn hard_depth_at(pixel: vec2u) -> f32 {
  let edge = depth_edge_at(pixel);
  return select(depth_at(pixel), edge.far_depth, is_soft_edge(edge));
}

fn scene_sample_depths(pixel: vec2u) -> vec4f {
  let inside = min(pixel, view.size - 1u);
  let edge = depth_edge_at(inside);
  return select(vec4f(hard_depth_at(inside)), vec4f(edge.far_depth), far_samples(edge));
}

// For a fragment that the hardware tests at each sample: at an edge, that of the group which it is in front of.
fn depth_behind(pixel: vec2u, depth: f32) -> f32 {
  let edge = depth_edge_at(pixel);
  return select(depth_at(pixel), edge.far_depth, edge.far_fraction > 0.0 && depth > depth_at(pixel));
}
