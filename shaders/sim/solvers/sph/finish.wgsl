#import "sim/solvers/finish.wgsl"
#import "sim/solvers/sph/progress.wgsl"

fn finish_particle(item: u32, before: Particle) {
  let progress = load_progress(item);
  solver_state = vec4u(bitcast<u32>(progress.density_offset), u32(progress.is_spray), 0u, 0u);
}
