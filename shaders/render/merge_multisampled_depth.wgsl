// Resolves MSAA depth by taking sample 0.
#import "render/merge_depth.wgsl"

@binding(auto) var host_depth: texture_multisampled_2d<f32>;
