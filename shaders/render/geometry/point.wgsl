// An additive point that makes no record.
#import "render/depth.wgsl"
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

// All but its radiance and its dither.
fn projected_point(p: Particle) -> Point {
  let position = to_world(vec4f(p.position, 1.0));
  let clip = view.clip_from_world * vec4f(position, 1.0);
  let pixel = pixel_of_clip(clip);
  let is_visible = p.alive && is_in_depth_range(clip) && is_finite(pixel.x + pixel.y);
  return Point(is_visible, position, to_world(vec4f(p.velocity, 0.0)), pixel, view.depth_sign * clip.z / clip.w, vec3f(), 0.0);
}

// Of the square that it covers, which can start outside the view.
fn first_pixel_of(point: Point) -> vec2u {
  return vec2u(vec2i(clamp(snapped_point(point.pixel) - 0.5 * f32(view.point_width), vec2f(-1e6), vec2f(1e6))));
}

fn is_seen_at(point: Point, pixel: vec2u) -> bool {
  return point.is_visible && all(pixel < view.size) && point.depth <= depth_at(pixel);
}

fn point_of(item: u32) -> Point {
  let p = interpolated_particle(item);
  var point = projected_point(p);
  if !point.is_visible {
    return Point();
  }
  let attributes = render_attributes_of(p);
  if !all_finite(attributes) {
    return Point();
  }
  var radiance = material_inputs_of(attributes).color.rgb * point_energy_scale();
  if IS_LIT {
    let light = illumination_of(Receiver(point.position, -view.forward, 0.0, ISOTROPIC, max(attributes.scattering, 0.0)));
    radiance *= max(light.ambient + light.direct.color, vec3f());
  }
  point.radiance = fogged(vec4f(min(radiance, vec3f(MAX_HALF_FLOAT)), 0.0), point.pixel, point.depth).rgb;
  // The dither is a golden-ratio low-discrepancy sequence, so the rounding errors of many faint particles cancel.
  point.dither = unit_float(p.id * GOLDEN_RATIO_U32);
  return point;
}
