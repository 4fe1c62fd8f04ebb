// Every particle is in the spatial hash that modules search.
#import "sim/maxima.wgsl"
#import "sim/spatial_hash/keys.wgsl"

fn cell_size_for(instance: u32, item: u32) -> f32 {
  return maximum(instance, SEARCH_RADIUS_MAX);
}
