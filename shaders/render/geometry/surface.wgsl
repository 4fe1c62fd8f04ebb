// Transparent meshes, sheets and liquids, among each other and the records. See shading/split.wgsl.
#import "render/shading/split.wgsl"
#import "render/view.wgsl"
#extern draw

@binding(auto) var<uniform> layer_params: LayerParams;

// For the prepass that finds the topmost at each pixel.
fn surface_texel(depth: f32) -> vec4f {
  return vec4f(depth * view.depth_sign, vec3f(vec3u(draw.rank, draw.first_rank, draw.end_rank)));
}

// 1 if this pass draws the pixel, and 0 if the other does.
fn side_weight(position: vec2f) -> f32 {
  return f32(is_surface_on_side(layer_params.side, vec2u(position), draw.rank));
}
