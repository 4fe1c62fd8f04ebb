// What every kernel binds that runs an effect's own code on a crowd.
#import "lib/assets.wgsl"
#import "lib/state.wgsl"
#import "crowd/neighbours.wgsl"
#import "crowd/peaks.wgsl"
#import "sim/collide.wgsl"
#import "sim/integrate.wgsl"
#import "sim/seen_scene.wgsl"

@group(0) @binding(2) var<uniform> crowd: Crowd;
@group(0) @binding(3) var<storage, read_write> state: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> roll: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> emissions: array<Emission>;
@group(0) @binding(6) var assets: texture_2d<u32>;
@group(0) @binding(7) var<uniform> seen_scene: SeenScene;
@group(0) @binding(8) var scene_depth: ExactTexture;
@group(0) @binding(9) var<storage, read_write> grid: array<vec4u>;
