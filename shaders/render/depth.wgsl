// Reads the scene's depth, multiplied by `view.depth_sign` so that smaller is nearer with reversed Z too.
#import "lib/exact_texture.wgsl"
#import "render/view.wgsl"

@binding(auto) var scene_depth: UnfilterableTexture;

fn depth_at(pixel: vec2u) -> f32 {
  if view.has_depth == 0u {
    return 1.0;
  }
  return textureLoad(scene_depth, pixel, 0).x * view.depth_sign;
}
