// What a particle carries from round to round, in the active list's SOLVER_PLANE.
#import "sim/active_list.wgsl"

struct Progress {
  is_solved: bool,
  // It is not in the body of the fluid, and so does not count towards its depth.
  is_spray: bool,
  instance: u32,
  substeps_taken: u32,
  // The part of its compression that gives no pressure. See density.wgsl.
  density_offset: f32,
}

fn load_progress(item: u32) -> Progress {
  let words = active_list[plane_index(SOLVER_PLANE, item)];
  return Progress(words.x != 0u, words.x >= 2u, words.y, words.z, bitcast<f32>(words.w));
}

fn pack_progress(is_spray: bool, instance: u32, substeps_taken: u32, density_offset: f32) -> vec4u {
  return vec4u(1u + u32(is_spray), instance, substeps_taken, bitcast<u32>(density_offset));
}
