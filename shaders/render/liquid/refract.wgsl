// Writes how far a liquid displaces the scene behind it: along its normal, and further where it is thicker.
#import "lib/exact_texture.wgsl"
#import "render/depth.wgsl"
#import "render/liquid/shade.wgsl"

@binding(auto) var<uniform> refraction: f32;
// Those of any other liquids, or a placeholder of one texel.
@binding(auto) var earlier_offsets: UnfilterableTexture;
@binding(auto) var offsets_target: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // In spheres. Past this, the screen has no more of what a ray would reach.
  const MAX_THICKNESS = 8.0;
  if any(id.xy >= view.size) {
    return;
  }
  let pixel = vec2f(id.xy) + 0.5;
  let liquid = liquid_pixel(pixel);
  var offset = textureLoad(earlier_offsets, min(id.xy, textureDimensions(earlier_offsets) - 1u), 0).xy;
  if liquid.coverage > 0.0 {
    let thickness = min(liquid.thickness.a / liquid.surface.w, MAX_THICKNESS) * 0.25 * liquid.surface.z;
    let own = vec2f(-dot(liquid.normal, view.right), dot(liquid.normal, view.up)) * (refraction * thickness * liquid.coverage);
    let source = vec2u(clamp(pixel + own, vec2f(), vec2f(view.size) - 1.0));
    let is_in_front = view.depth_sign * depth_from_distance(liquid.surface.x) <= min(depth_at(id.xy), depth_at(source));
    offset += select(vec2f(), own, is_in_front);
  }
  textureStore(offsets_target, id.xy, vec4f(offset, 0.0, 0.0));
}
