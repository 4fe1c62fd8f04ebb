#import "shared/tiles.wgsl"

@binding(auto) var<uniform> layer_params: LayerParams;
