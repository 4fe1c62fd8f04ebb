// Compute drawing of wide sprites, in patches of 8 by 8 pixels that a sprite's workgroups take in turn. It follows
// wide_sprite.wgsl or quad.wgsl.
#import "draw/sums.wgsl"

@group(0) @binding(7) var<storage> wide_bins: WideBins;
@group(0) @binding(8) var<storage> sorted: array<vec4u>;
@group(0) @binding(9) var scene_depth: ExactTexture;
@group(0) @binding(10) var<storage, read_write> sums: array<atomic<u32>>;

const SIDE = 8u;

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  // The huge sprites come first, since they take longest.
  let huge_jobs = wide_bins.counts[HUGE_BIN] * HUGE_SHARERS;
  for (var job = group.x; job < huge_jobs + wide_bins.counts[LARGE_BIN]; job += wide_bins.workgroups.x) {
    let is_huge = job < huge_jobs;
    let sharers = select(1u, HUGE_SHARERS, is_huge);
    let index = select(wide_bins.starts[LARGE_BIN] + job - huge_jobs, wide_bins.starts[HUGE_BIN] + job / HUGE_SHARERS, is_huge);
    let sprite = sprite_of(sorted[index].x);
    let footprint = footprint_of(sprite);
    let patches = (footprint.high - footprint.low + SIDE - 1u) / SIDE;
    for (var at = job % sharers; at < patches.x * patches.y; at += sharers) {
      let pixel = footprint.low + vec2u(at % patches.x, at / patches.x) * SIDE + lane.xy;
      if all(pixel < footprint.high) {
        add_light(pixel, light_at(sprite, pixel), sprite.dither);
      }
    }
  }
}
