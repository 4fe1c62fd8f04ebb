// Compute drawing of wide sprites, one workgroup a sprite.
#import "draw/project.wgsl"
#import "draw/sums.wgsl"

@group(0) @binding(7) var<storage> wide_list: WideList;
@group(0) @binding(8) var scene_depth: texture_depth_2d;
@group(0) @binding(9) var<storage, read_write> sums: array<atomic<u32>>;

const SIDE = 8u;

@compute @workgroup_size(SIDE, SIDE)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_id) lane: vec3u,
) {
  for (var i = group.x; i < wide_list.launch.count; i += groups.x) {
    let sprite = sprite_of(wide_list.items[i]);
    if !is_visible(sprite) {
      continue;
    }
    let footprint = footprint_of(sprite);
    for (var y = footprint.low.y + lane.y; y < footprint.high.y; y += SIDE) {
      for (var x = footprint.low.x + lane.x; x < footprint.high.x; x += SIDE) {
        let pixel = vec2u(x, y);
        if sprite.depth <= depth_at(pixel) {
          add_light(pixel, sprite.light * share_at(sprite, vec2f(pixel) + 0.5 - sprite.center), sprite.dither);
        }
      }
    }
  }
}
