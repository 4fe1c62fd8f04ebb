// Composites the liquid as a step of the compute rasteriser.
#import "render/liquid/shade.wgsl"
#import "render/liquid/surface.wgsl"
#import "render/raster/layer.wgsl"

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = min(id.xy, view.size - 1u);
  let depth = view.depth_sign * depth_from_distance(textureLoad(liquid_surface, pixel, 0).x);
  let edge = depth_edge_at(pixel);
  let visible = select(select(0.0, edge.far_fraction, depth <= edge.far_depth), 1.0, depth <= hard_depth_at(pixel));
  let color = liquid_at(vec2f(pixel) + 0.5) * (visible * side_weight(vec2f(pixel)));
  store_pixel(id.xy, vec4f(color.rgb, 1.0 - color.a));
}
