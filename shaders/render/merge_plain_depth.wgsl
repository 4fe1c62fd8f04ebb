#import "lib/exact_texture.wgsl"
#import "render/merge_depth.wgsl"

const SAMPLES = 1u;

@binding(auto) var host_depth: UnfilterableTexture;
@binding(auto) var particles_depth: UnfilterableTexture;
