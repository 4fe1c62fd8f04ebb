// Composites the liquid in a pass with a depth attachment, depth-tested at its surface.
#import "lib/fullscreen.wgsl"
#import "render/liquid/shade.wgsl"
#import "render/liquid/surface.wgsl"
#import "render/viewport.wgsl"

struct FragmentOutput {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(in: Fullscreen) -> FragmentOutput {
  let distance = textureLoad(liquid_surface, vec2u(view_pixel(in.pixel)), 0).x;
  return FragmentOutput(liquid_at(view_pixel(in.pixel)) * side_weight(view_pixel(in.pixel)), depth_from_distance(distance));
}

@fragment
fn surface_fragment(in: Fullscreen) -> FragmentOutput {
  let sphere = textureLoad(liquid_surface, vec2u(view_pixel(in.pixel)), 0);
  if sphere.y <= 0.0 || is_topmost(view_pixel(in.pixel)) {
    discard;
  }
  return FragmentOutput(liquid_texel(sphere), depth_from_distance(sphere.x));
}
