// Adds the histogram of geometry/counted_points.wgsl to the accumulator, and clears it.
#import "render/splat/accumulate.wgsl"
#import "render/splat/point_counts.wgsl"

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < view.size) {
    let count = atomicExchange(&point_counts.pixels[id.y * view.size.x + id.x], 0u);
    let words = vec3u(atomicLoad(&point_counts.radiance[0]), atomicLoad(&point_counts.radiance[1]), atomicLoad(&point_counts.radiance[2]));
    accumulate(id.xy, min(bitcast<vec3f>(words) * f32(count), vec3f(CARRY_VALUE * f32(CARRY_MASK))), 0.5);
  }
}
