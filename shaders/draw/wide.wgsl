// Compute drawing of wide sprites, in patches of 8 by 8 pixels that a sprite's workgroups take in turn. It follows
// wide_sprite.wgsl or quad.wgsl.
#import "draw/sums.wgsl"

@group(0) @binding(7) var<storage> wide_bins: array<WideBin, FIRST_TILE_BIN>;
@group(0) @binding(8) var<storage> sorted: array<vec4u>;
@group(0) @binding(9) var scene_depth: ExactTexture;
@group(0) @binding(10) var<storage, read_write> sums: array<atomic<u32>>;

const SIDE = 8u;

@compute @workgroup_size(SIDE, SIDE)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_id) lane: vec3u,
) {
  let bin = wide_bins[select(LARGE_BIN, HUGE_BIN, groups.y == HUGE_SHARERS)];
  for (var i = group.x; i < bin.count; i += groups.x) {
    let sprite = sprite_of(sorted[bin.first + i].x);
    let footprint = footprint_of(sprite);
    let patches = (footprint.high - footprint.low + SIDE - 1u) / SIDE;
    for (var at = group.y; at < patches.x * patches.y; at += groups.y) {
      let pixel = footprint.low + vec2u(at % patches.x, at / patches.x) * SIDE + lane.xy;
      if all(pixel < footprint.high) {
        add_light(pixel, light_at(sprite, pixel), sprite.dither);
      }
    }
  }
}
