// Projects a particle to a plain sprite or point: additive, and axis-aligned in screen space.
#import "render/interpolate.wgsl"
#import "render/sprite.wgsl"

// Thinning compensation grows a sprite up to this radius, in pixels, before brightening it, so that less of it clips. A
// reduced resolution has grown it already.
const MAX_THINNED_RADIUS = 1.5;

fn is_visible(sprite: Sprite) -> bool {
  return sprite.radius > 0.0;
}

// A point has one logical pixel's energy, spread over a square of whole pixels.
fn fit_point(ideal: Sprite) -> Sprite {
  var point = ideal;
  let width = f32(view.point_width);
  point.radius = 0.5 * width;
  point.center = floor(ideal.center - (point.radius - 0.5)) + point.radius;
  point.radiance = min(ideal.radiance * (view.pixel_ratio * view.pixel_ratio / (width * width)), vec3f(MAX_HALF_FLOAT));
  return point;
}

fn raster_footprint(sprite: Sprite) -> Footprint {
  if IS_POINT {
    return pixels_within(sprite.center, sprite.radius);
  }
  return footprint_of(sprite);
}

fn sprite_of(item: u32) -> Sprite {
  let p = interpolated_particle(item);
  let clip = view.clip_from_world * vec4f(to_world(vec4f(p.position, 1.0)), 1.0);
  if !p.alive || !(clip.w > 0.0 && clip.z >= 0.0 && clip.z <= clip.w) {
    return Sprite();
  }
  let attributes = render_attributes_of(p);
  let center = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
  if !is_finite(center.x + center.y + sum_of(attributes.color.rgb) + attributes.color.a + attributes.opacity + attributes.size) {
    return Sprite();
  }
  let alpha = max(attributes.color.a, 0.0) * max(attributes.opacity, 0.0);
  let radiance = min(max(attributes.color.rgb, vec3f()) * (alpha / drawn_fraction), vec3f(LARGE_FLOAT));
  let scale = select(world_scale() * view.pixels_per_unit / clip.w, view.pixel_ratio, SIZE_IN_PIXELS);
  let radius = min(0.5 * attributes.size * scale, MAX_RADIUS);
  if largest_of(radiance) <= 0.0 || (radius <= 0.0 && !IS_POINT) {
    return Sprite();
  }
  // The dither is a golden-ratio low-discrepancy sequence, so the rounding errors of many faint particles cancel.
  var sprite = Sprite(center, radius, view.depth_sign * clip.z / clip.w, radiance, attributes.layer, unit_float(p.id * GOLDEN_RATIO_U32));
  if IS_POINT {
    sprite = fit_point(sprite);
  } else {
    sprite = fit_to_pixels(sprite, min(radius * inverseSqrt(drawn_fraction), select(0.0, MAX_THINNED_RADIUS * min(view.pixel_ratio, 1.0), drawn_fraction < 1.0)));
  }
  let footprint = raster_footprint(sprite);
  if any(footprint.low >= footprint.high) {
    return Sprite();
  }
  return sprite;
}
