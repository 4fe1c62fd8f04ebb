// Compute rasterisation of wide plain sprites.
#import "render/depth.wgsl"
#import "render/project.wgsl"
#import "render/wide.wgsl"

fn radiance_at(sprite: Sprite, pixel: vec2u) -> vec3f {
  if sprite.depth > depth_at(pixel) {
    return vec3f();
  }
  return sprite.radiance * sprite_weight(sprite, vec2f(pixel) + 0.5 - sprite.center);
}
