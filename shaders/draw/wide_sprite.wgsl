// A plain sprite, as wide.wgsl sees it.
#import "draw/depth.wgsl"
#import "draw/project.wgsl"

fn light_at(sprite: Sprite, pixel: vec2u) -> vec3f {
  if sprite.depth > depth_at(pixel) {
    return vec3f();
  }
  return sprite.light * share_at(sprite, vec2f(pixel) + 0.5 - sprite.center);
}
