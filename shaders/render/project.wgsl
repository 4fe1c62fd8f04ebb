// From a particle to a plain sprite or point: one that only adds light, and lies square in the screen.
#import "render/interpolate.wgsl"
#import "render/sprite.wgsl"

// A thinned sprite's extra light widens it up to this radius before it brightens it, so that less of it clips. A lower
// resolution has widened it already.
const WIDEST_GROWN = 1.5;

fn is_visible(sprite: Sprite) -> bool {
  return sprite.radius > 0.0;
}

// A point is a logical pixel's light, on a square of whole pixels.
fn fit_point(ideal: Sprite) -> Sprite {
  var point = ideal;
  let width = f32(view.point_width);
  point.radius = 0.5 * width;
  point.center = floor(ideal.center - (point.radius - 0.5)) + point.radius;
  point.light = min(ideal.light * (view.pixel_ratio * view.pixel_ratio / (width * width)), vec3f(BRIGHTEST));
  return point;
}

fn covered_by(sprite: Sprite) -> Footprint {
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
  let light = min(max(attributes.color.rgb, vec3f()) * (alpha / sampled), vec3f(LARGE_FLOAT));
  let scale = select(world_scale() * view.pixels_per_unit / clip.w, view.pixel_ratio, SIZE_IN_PIXELS);
  let radius = min(0.5 * attributes.size * scale, WIDEST_RADIUS);
  if largest_of(light) <= 0.0 || (radius <= 0.0 && !IS_POINT) {
    return Sprite();
  }
  // Multiples of the golden ratio spread evenly, so the rounding of many faint particles cancels.
  var sprite = Sprite(center, radius, view.depth_sign * clip.z / clip.w, light, attributes.layer, unit_float(p.id * 0x9e3779b9u));
  if IS_POINT {
    sprite = fit_point(sprite);
  } else {
    sprite = fit_to_pixels(sprite, min(radius * inverseSqrt(sampled), select(0.0, WIDEST_GROWN * min(view.pixel_ratio, 1.0), sampled < 1.0)));
  }
  let footprint = covered_by(sprite);
  if any(footprint.low >= footprint.high) {
    return Sprite();
  }
  return sprite;
}
