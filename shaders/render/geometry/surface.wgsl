// Transparent meshes, sheets and liquids, among each other and the records. See shading/split.wgsl.
#import "render/layer_params.wgsl"
#import "render/shading/split.wgsl"
#import "render/view.wgsl"
#extern draw_params

// For the prepasses.
fn own_surface_texel(front: f32, back: f32) -> vec4f {
  return surface_texel(front, back, draw_params().rank, packed_ranks(draw_params()));
}

// The second prepass must leave out the draw that the first has found.
fn is_topmost(position: vec2f) -> bool {
  return side_of_draw(vec2u(position), draw_params().rank) == FRONT_SIDE;
}

// 1 if this pass draws the pixel, and 0 if another does.
fn side_weight(position: vec2f) -> f32 {
  if layer_params.side == ALL_SIDES {
    return 1.0;
  }
  return f32(side_of_draw(vec2u(position), draw_params().rank) == layer_params.side);
}
