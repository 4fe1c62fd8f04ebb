#import "render/merge_depth.wgsl"

const SAMPLES = 4u;

@binding(auto) var host_depth: texture_multisampled_2d<f32>;
@binding(auto) var particles_depth: texture_multisampled_2d<f32>;
