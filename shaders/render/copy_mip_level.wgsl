// Makes one mip level of one frame of a host's texture, as render/mipmaps.cpp does for an image.
#import "shared/atlas.wgsl"
#import "lib/exact_texture.wgsl"

@binding(auto) var<uniform> mip_copy: MipCopy;
@binding(auto) var mip_source: UnfilterableTexture;
@binding(auto) var mip_target: texture_storage_2d<rgba16float, write>;

fn source_texel(at: vec2f) -> vec4f {
  let texel = textureLoad(mip_source, mip_copy.source_corner + min(vec2u(max(at, vec2f())), mip_copy.source_size - 1u), 0);
  let alpha = saturate(texel.a);
  if mip_copy.conversion == PREMULTIPLY {
    return vec4f(clamp(texel.rgb, vec3f(), vec3f(65504.0)), 1.0) * alpha;
  }
  return select(texel, vec4f(alpha * (1.0 - alpha)), mip_copy.conversion == TO_ALPHA_MOMENTS);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= mip_copy.size + 2u * mip_copy.border) {
    return;
  }
  // A box filter, at least one source texel wide.
  let scale = vec2f(mip_copy.source_size) / vec2f(mip_copy.size);
  let window = max(scale, vec2f(1.0));
  let low = (vec2f((id.xy + mip_copy.size - mip_copy.border) % mip_copy.size) + 0.5) * scale - 0.5 * window;
  let high = low + window;
  var sum = vec4f();
  for (var y = floor(low.y); y < high.y; y += 1.0) {
    for (var x = floor(low.x); x < high.x; x += 1.0) {
      let overlap = (min(vec2f(x, y) + 1.0, high) - max(vec2f(x, y), low)) / window;
      sum += source_texel(vec2f(x, y)) * (overlap.x * overlap.y);
    }
  }
  textureStore(mip_target, id.xy, sum);
}
