// Compute drawing of wide sprites that are plain.
#import "render/depth.wgsl"
#import "render/project.wgsl"
#import "render/wide.wgsl"

fn light_at(sprite: Sprite, pixel: vec2u) -> vec3f {
  if sprite.depth > depth_at(pixel) {
    return vec3f();
  }
  return sprite.light * share_at(sprite, vec2f(pixel) + 0.5 - sprite.center);
}
