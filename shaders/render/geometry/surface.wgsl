// Transparent meshes, sheets and liquids, among each other and the records. See shading/split.wgsl.
#import "render/shading/split.wgsl"
#import "render/view.wgsl"
#extern draw_params

@binding(auto) var<uniform> layer_params: LayerParams;

// For the prepasses. Between the two raw depths, the order of the draws decides what is on top.
fn surface_texel(front: f32, back: f32) -> vec4f {
  // Interpolation rounds the depth of a surface that faces the camera.
  let tolerance = 1e-6 * front + 1e-30;
  let ranks = RANKS_EXPONENT | (draw_params().end_rank << RANK_BITS) | draw_params().first_rank;
  return vec4f(front * view.depth_sign - tolerance, back * view.depth_sign + tolerance, f32(draw_params().rank), bitcast<f32>(ranks));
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
