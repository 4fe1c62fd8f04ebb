#import "lib/exact_texture.wgsl"

@group(0) @binding(0) var host_depth: ExactTexture;

#import "draw/merge_depth.wgsl"
