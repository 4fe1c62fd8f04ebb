// Compute rasterisation of wide billboards that are rotated, stretched or animated.
#import "render/quad.wgsl"
#import "render/wide.wgsl"
