#import "lib/exact_texture.wgsl"
#import "render/merge_depth.wgsl"

@binding(auto) var host_depth: UnfilterableTexture;
