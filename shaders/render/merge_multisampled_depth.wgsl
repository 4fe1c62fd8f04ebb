// Its first sample stands for the pixel.
#import "render/merge_depth.wgsl"

@binding(auto) var host_depth: texture_multisampled_2d<f32>;
