// The fluid's spatial hash holds the particles that still have substeps to take.
#import "sim/solvers/sph/progress.wgsl"
#import "sim/solvers/sph/step_parameters.wgsl"
#import "sim/spatial_hash/keys.wgsl"

fn cell_size_for(instance: u32, item: u32) -> f32 {
  let progress = load_progress(item);
  let sph = load_step_parameters(instance);
  return select(-1.0, sph.support_radius, progress.is_solved && progress.substeps_taken < sph.substeps);
}
