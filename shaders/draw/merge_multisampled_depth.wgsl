// Its first sample stands for the pixel.
#import "lib/exact_texture.wgsl"

@group(0) @binding(0) var host_depth: texture_multisampled_2d<f32>;

#import "draw/merge_depth.wgsl"
