// An additive point that makes no record.
#import "render/fog.wgsl"
#import "render/geometry/material.wgsl"
#import "render/geometry/projection.wgsl"
#import "render/shading/lighting.wgsl"

struct Point {
  is_visible: bool,
  position: vec3f,
  velocity: vec3f,
  pixel: vec2f,
  depth: f32,
  // Of each pixel that it covers.
  radiance: vec3f,
  // In [0, 1): rounds its radiance to fixed point without bias.
  dither: f32,
}

fn point_of(item: u32) -> Point {
  let p = interpolated_particle(item);
  let position = to_world(vec4f(p.position, 1.0));
  let clip = view.clip_from_world * vec4f(position, 1.0);
  if !p.alive || !is_in_depth_range(clip) {
    return Point();
  }
  let attributes = render_attributes_of(p);
  let pixel = pixel_of_clip(clip);
  if !all_finite(attributes) || !is_finite(pixel.x + pixel.y) {
    return Point();
  }
  let depth = view.depth_sign * clip.z / clip.w;
  var radiance = material_inputs_of(attributes).color.rgb * point_energy_scale();
  if IS_LIT {
    let light = illumination_of(Receiver(position, -view.forward, 0.0, ISOTROPIC, max(attributes.scattering, 0.0)));
    radiance *= max(light.ambient + light.direct.color, vec3f());
  }
  radiance = fogged(vec4f(min(radiance, vec3f(MAX_HALF_FLOAT)), 0.0), pixel, depth).rgb;
  // The dither is a golden-ratio low-discrepancy sequence, so the rounding errors of many faint particles cancel.
  return Point(true, position, to_world(vec4f(p.velocity, 0.0)), pixel, depth, radiance, unit_float(p.id * GOLDEN_RATIO_U32));
}
