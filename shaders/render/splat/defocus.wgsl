// Depth of field for more points than could each be drawn as a disc. A point is added to one texel of the layer for its
// circle of confusion, or shared between two layers, and each layer is then convolved with its disc. Wide circles have
// coarse layers, so the cost does not depend on their size.
#import "shared/splats.wgsl"

@binding(auto) var<uniform> defocus_layers: array<DefocusLayer, DEFOCUS_LAYERS>;

// In pixels: 1, 2√2, and from 4√2 on, √2 times the one before.
fn layer_diameter(layer: u32) -> f32 {
  return exp2(min(1.5 * f32(layer), min(0.5 + f32(layer), 1.5 + 0.5 * f32(layer))));
}

// The inverse of that.
fn layer_of_diameter(diameter: f32) -> f32 {
  let octaves = log2(max(diameter, 1.0));
  return min(max(octaves / 1.5, max(octaves - 0.5, 2.0 * octaves - 3.0)), f32(DEFOCUS_LAYERS - 1u));
}

// A position in pixels, in the layer's texels.
fn layer_position(layer: u32, pixel: vec2f) -> vec2f {
  return pixel / f32(1u << defocus_layers[layer].shift) + select(f32(DEFOCUS_MARGIN), 0.0, layer == 0u);
}
