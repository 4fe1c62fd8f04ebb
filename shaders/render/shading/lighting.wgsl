// The directional light, and soft particles. The generated code declares IS_OPAQUE.
#import "render/linear_depth.wgsl"
#import "render/view.wgsl"

// `cosine` is between the normal and the direction to the light.
fn lambert(cosine: f32) -> vec3f {
  return view.ambient + view.light_color * saturate(cosine);
}

// The fraction of the direct light that a round particle reflects. Half-Lambert wrap lighting approximates scattering
// through smoke; opaque draws get plain Lambert.
fn direct_fraction(cosines: vec4f) -> vec4f {
  if IS_OPAQUE {
    return saturate(cosines);
  }
  let wrapped = saturate(0.5 + 0.5 * cosines);
  return wrapped * wrapped;
}

// Fades what is within `softness` of the opaque scene.
fn depth_fade(depths: vec4f, scene_depths: vec4f, softness: f32) -> vec4f {
  if view.has_depth == 0u || softness <= 0.0 {
    return vec4f(1.0);
  }
  return saturate((linear_depths(scene_depths) - linear_depths(depths)) / softness);
}
