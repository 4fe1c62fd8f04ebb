// The view's fog, and where a pixel is in the world.
#import "lib/fog.wgsl"
#import "render/linear_depth.wgsl"

// `distance` is a linear depth.
fn position_of_pixel(pixel: vec2f, distance: f32) -> vec3f {
  let ray = (view.ray_from_pixel * vec3f(pixel, 1.0)).xyz;
  return select(ray + view.forward * distance, view.eye.xyz + ray * distance, view.eye.w != 0.0);
}

// The fraction of the light from each of a quad's pixels that gets through the fog.
fn fog_transmittances(pixel: vec2f, depths: vec4f) -> vec4f {
  let ray_length = select(1.0, length((view.ray_from_pixel * vec3f(pixel, 1.0)).xyz), view.eye.w != 0.0);
  return transmittances_at(max(linear_depths(depths), vec4f()), ray_length, view.fog_type, view.fog.a, view.fog_start);
}

// `color` is premultiplied, so additive light is only dimmed.
fn fogged(color: vec4f, pixel: vec2f, depth: f32) -> vec4f {
  if view.fog.a == 0.0 {
    return color;
  }
  return vec4f(mix(view.fog.rgb * color.a, color.rgb, fog_transmittances(pixel, vec4f(depth)).x), color.a);
}
