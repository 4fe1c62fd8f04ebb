#import "shared/particles.wgsl"

@binding(auto) var<uniform> chunk: Chunk;
