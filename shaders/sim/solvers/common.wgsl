// What a kernel needs to run an effect's own modules on the active list.
#import "lib/mesh_assets.wgsl"
#import "lib/state.wgsl"
#import "sim/collision_depth.wgsl"
#import "sim/integrate.wgsl"
#import "sim/spatial_hash/query.wgsl"
#import "sim/world_colliders.wgsl"
