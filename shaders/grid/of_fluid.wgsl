// For grid/keys.wgsl: a fluid's grid holds those who still have substeps to take.
#import "crowd/duty.wgsl"

fn reach_for(instance: u32, item: u32) -> f32 {
  let duty = duty_of(item);
  return select(-1.0, emissions[instance].pace.reach, duty.is_solved && duty.substeps_taken < emissions[instance].pace.substeps);
}
