// A liquid among the other transparent surfaces, and the records.
#import "render/geometry/surface.wgsl"
#import "render/linear_depth.wgsl"

@binding(auto) var<uniform> draws: DrawParams;

fn draw_params() -> DrawParams {
  return draws;
}

// All that is within the nearest sphere's front half is level with it, as foam is, and all that is in its plane in 2D.
fn liquid_texel(sphere: vec4f) -> vec4f {
  return own_surface_texel(depth_from_distance(sphere.x), depth_from_distance(sphere.x + 1.05 * sphere.y));
}
