// Blends a layer of the compute rasteriser into the host's pass.
#import "lib/fullscreen.wgsl"
#import "render/raster/displaced_layer.wgsl"
#import "render/viewport.wgsl"

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return layer_at(view_pixel(in.pixel));
}
