// Compute rasterisation of wide sprites, in patches of 8 by 8 pixels that are interleaved among a sprite's workgroups.
#import "shared/view.wgsl"
#import "render/accumulate.wgsl"
#extern sprite_of footprint_of radiance_at

@binding(auto) var<storage> wide_bins: WideBins;
@binding(auto) var<storage> sorted_sprites: array<vec4u>;

const PATCH_SIZE = 8u;

@compute @workgroup_size(PATCH_SIZE, PATCH_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  // The huge sprites come first, since they take longest.
  let huge_jobs = wide_bins.counts[HUGE_BIN] * GROUPS_PER_HUGE_SPRITE;
  for (var job = group.x; job < huge_jobs + wide_bins.counts[LARGE_BIN]; job += wide_bins.workgroups.x) {
    let is_huge = job < huge_jobs;
    let group_count = select(1u, GROUPS_PER_HUGE_SPRITE, is_huge);
    let index = select(wide_bins.starts[LARGE_BIN] + job - huge_jobs, wide_bins.starts[HUGE_BIN] + job / GROUPS_PER_HUGE_SPRITE, is_huge);
    let sprite = sprite_of(sorted_sprites[index].x);
    let footprint = footprint_of(sprite);
    let patches = (footprint.high - footprint.low + PATCH_SIZE - 1u) / PATCH_SIZE;
    for (var patch_index = job % group_count; patch_index < patches.x * patches.y; patch_index += group_count) {
      let pixel = footprint.low + vec2u(patch_index % patches.x, patch_index / patches.x) * PATCH_SIZE + lane.xy;
      if all(pixel < footprint.high) {
        accumulate(pixel, radiance_at(sprite, pixel), sprite.dither);
      }
    }
  }
}
