// For grid/keys.wgsl: everyone is in the grid that modules search.
#import "crowd/peaks.wgsl"

fn reach_for(instance: u32, item: u32) -> f32 {
  return peak(instance, REACH_PEAK);
}
