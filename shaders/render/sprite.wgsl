// A plain sprite's contribution to each pixel. The compute and hardware rasterisers share this file, so their images
// agree. The generated code declares SHAPE and TEXTURED.
#import "render/footprint.wgsl"
#import "render/texture.wgsl"

// Subpixel steps to which centres and radii are snapped, so that packing them into a record is lossless.
const CENTER_STEPS = 128.0;
const RADIUS_STEPS = 256.0;

struct Sprite {
  center: vec2f,
  radius: f32,
  depth: f32,
  radiance: vec3f,
  layer: u32,
  // In [0, 1): rounds its radiance to fixed point without bias.
  dither: f32,
}

// Includes the antialiasing of hard edges, which ramp over one pixel.
fn outer_radius(radius: f32) -> f32 {
  return select(radius + 0.5, radius, SHAPE == SOFT);
}

fn coverage(offset: vec2f, radius: f32) -> f32 {
  if SHAPE == SOFT {
    let inside = max(1.0 - dot(offset, offset) * (1.0 / (radius * radius)), 0.0);
    return inside * inside;
  }
  if SHAPE == DISC {
    return saturate(radius + 0.5 - length(offset));
  }
  let sides = saturate(radius + 0.5 - abs(offset));
  return sides.x * sides.y;
}

// What `coverage` adds up to over all pixels. For a small round sprite that depends on its subpixel position; from
// these radii on it is within 1% of the integral.
fn coverage_sum(center: vec2f, radius: f32) -> f32 {
  if SHAPE == SQUARE || radius >= select(4.5, 2.5, SHAPE == SOFT) {
    return shape_integral(radius) + select(0.0, PI / 12.0, SHAPE == DISC);
  }
  let extent = outer_radius(radius);
  let first = floor(center - extent + 0.5) + 0.5 - center;
  var sum = 0.0;
  for (var y = first.y; y < extent; y += 1.0) {
    for (var x = first.x; x < extent; x += 1.0) {
      sum += coverage(vec2f(x, y), radius);
    }
  }
  return sum;
}

// Widens a sprite that could miss every pixel centre, and scales every sprite so that its pixels sum to the ideal
// shape's energy. So subpixel sprites neither vanish nor flicker.
fn fit_to_pixels(ideal: Sprite, min_radius: f32) -> Sprite {
  var sprite = ideal;
  sprite.center = round(ideal.center * CENTER_STEPS) / CENTER_STEPS;
  sprite.radius = round(max(max(ideal.radius, min_radius), select(0.5, 1.0, SHAPE == SOFT)) * RADIUS_STEPS) / RADIUS_STEPS;
  sprite.radiance = min(ideal.radiance * (shape_integral(ideal.radius) / coverage_sum(sprite.center, sprite.radius)), vec3f(MAX_HALF_FLOAT));
  return sprite;
}

fn pixels_within(center: vec2f, extent: f32) -> Footprint {
  return pixels_between(center - extent, center + extent);
}

fn footprint_of(sprite: Sprite) -> Footprint {
  return pixels_within(sprite.center, outer_radius(sprite.radius));
}

// The columns [x, y) that a sprite covers in the scanline `dy` below its centre.
fn row_span(sprite: Sprite, dy: f32) -> vec2u {
  let extent = outer_radius(sprite.radius);
  let row = pixels_within(sprite.center, select(min(sqrt(max(extent * extent - dy * dy, 0.0)), extent), extent, SHAPE == SQUARE));
  return vec2u(row.low.x, row.high.x);
}

// Coverage times texture, at a pixel centre that is `offset` from the sprite's.
fn sprite_weight(sprite: Sprite, offset: vec2f) -> vec3f {
  let shape_coverage = coverage(offset, sprite.radius);
  if !TEXTURED {
    return vec3f(shape_coverage);
  }
  let width = 2.0 * sprite.radius;
  let texels = layer_size(sprite_layers, sprite.layer);
  let level = log2(f32(max(texels.x, texels.y)) / width);
  return shape_coverage * sample_trilinear(sprite_layers, sprite.layer, offset / width + 0.5, level).rgb;
}
