// Compute drawing of wide sprites, in patches of 8 by 8 pixels that a sprite's workgroups take in turn.
#import "shared/view.wgsl"
#import "render/sums.wgsl"
#extern sprite_of footprint_of light_at

@binding(auto) var<storage> wide_bins: WideBins;
@binding(auto) var<storage> sorted_sprites: array<vec4u>;

const SIDE = 8u;

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  // The huge sprites come first, since they take longest.
  let huge_jobs = wide_bins.counts[HUGE_BIN] * GROUPS_PER_HUGE_SPRITE;
  for (var job = group.x; job < huge_jobs + wide_bins.counts[LARGE_BIN]; job += wide_bins.workgroups.x) {
    let is_huge = job < huge_jobs;
    let sharers = select(1u, GROUPS_PER_HUGE_SPRITE, is_huge);
    let index = select(wide_bins.starts[LARGE_BIN] + job - huge_jobs, wide_bins.starts[HUGE_BIN] + job / GROUPS_PER_HUGE_SPRITE, is_huge);
    let sprite = sprite_of(sorted_sprites[index].x);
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
