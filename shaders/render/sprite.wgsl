// The light that a sprite puts on each pixel. Both ways of drawing go by this file, which is why their pictures agree.
// The generated code declares SHAPE and TEXTURED.
#import "render/footprint.wgsl"
#import "render/texture.wgsl"

// Centres and radii lie on grids this fine, so that they pack into a few bits without moving.
const CENTER_STEPS = 128.0;
const RADIUS_STEPS = 256.0;

struct Sprite {
  center: vec2f,
  radius: f32,
  depth: f32,
  light: vec3f,
  layer: u32,
  // In [0, 1): rounds its light to fixed point without bias.
  dither: f32,
}

// Hard edges are smoothed over one pixel.
fn reach_of(radius: f32) -> f32 {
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

// What `coverage` adds up to over all pixels. For a small round sprite that depends on where it lies among them;
// from these radii on it is within 1% of the integral.
fn coverage_sum(center: vec2f, radius: f32) -> f32 {
  if SHAPE == SQUARE || radius >= select(4.5, 2.5, SHAPE == SOFT) {
    return area_of(radius) + select(0.0, PI / 12.0, SHAPE == DISC);
  }
  let reach = reach_of(radius);
  let first = floor(center - reach + 0.5) + 0.5 - center;
  var sum = 0.0;
  for (var y = first.y; y < reach; y += 1.0) {
    for (var x = first.x; x < reach; x += 1.0) {
      sum += coverage(vec2f(x, y), radius);
    }
  }
  return sum;
}

// A sprite too small to reach a pixel's centre wherever it lies is widened, and every sprite's light is scaled to total
// what the ideal shape's would. So tiny sprites neither vanish nor flicker.
fn fit_to_pixels(ideal: Sprite, least_radius: f32) -> Sprite {
  var sprite = ideal;
  sprite.center = round(ideal.center * CENTER_STEPS) / CENTER_STEPS;
  sprite.radius = round(max(max(ideal.radius, least_radius), select(0.5, 1.0, SHAPE == SOFT)) * RADIUS_STEPS) / RADIUS_STEPS;
  sprite.light = min(ideal.light * (area_of(ideal.radius) / coverage_sum(sprite.center, sprite.radius)), vec3f(BRIGHTEST));
  return sprite;
}

fn pixels_within(center: vec2f, reach: f32) -> Footprint {
  return pixels_between(center - reach, center + reach);
}

fn footprint_of(sprite: Sprite) -> Footprint {
  return pixels_within(sprite.center, reach_of(sprite.radius));
}

// The columns, from x up to y, in which a sprite has light `down` from its centre.
fn row_of(sprite: Sprite, down: f32) -> vec2u {
  let reach = reach_of(sprite.radius);
  let row = pixels_within(sprite.center, select(min(sqrt(max(reach * reach - down * down, 0.0)), reach), reach, SHAPE == SQUARE));
  return vec2u(row.low.x, row.high.x);
}

// What multiplies the sprite's light at a pixel's centre, `offset` from its own.
fn share_at(sprite: Sprite, offset: vec2f) -> vec3f {
  let covered = coverage(offset, sprite.radius);
  if !TEXTURED {
    return vec3f(covered);
  }
  let width = 2.0 * sprite.radius;
  let texels = layer_size(sprite_layers, sprite.layer);
  let level = log2(f32(max(texels.x, texels.y)) / width);
  return covered * sample_trilinear(sprite_layers, sprite.layer, offset / width + 0.5, level).rgb;
}
