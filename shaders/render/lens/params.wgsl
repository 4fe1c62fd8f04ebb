#import "shared/lens.wgsl"

@binding(auto) var<uniform> blur_params: BlurParams;
