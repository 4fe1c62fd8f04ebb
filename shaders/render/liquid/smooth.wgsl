// Smooths the balls' distances into one surface, along one axis of the screen, without joining it to what is far behind
// or in front: Truong and Yuksel, "A Narrow-Range Filter for Screen-Space Fluid Rendering", 2018.
#import "lib/exact_texture.wgsl"

@binding(auto) var rough: ExactTexture;
@binding(auto) var smoothed: texture_storage_2d<rgba32float, write>;

// In a ball's radii.
const WIDTH = 1.1;
const RANGE = 3.0;
const MOST_TAPS = 12.0;

// That of a pixel with no liquid is far behind.
fn distance_at(pixel: vec2i) -> f32 {
  let measures = textureLoad(rough, clamp(pixel, vec2i(), vec2i(textureDimensions(rough)) - 1), 0);
  return select(1e30, measures.x, measures.y > 0.0);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(rough)) {
    return;
  }
  var own = textureLoad(rough, id.xy, 0);
  let width = clamp(WIDTH * own.z, 1.5, 200.0);
  let taps = select(0.0, min(ceil(width), MOST_TAPS), own.y > 0.0);
  let range = RANGE * own.y;
  var sum = vec2f(0.0, 1.0);
  var whole = 1.0;
  // Each side's latest, so that a steep slope is followed.
  var trend = vec2f();
  for (var tap = 1.0; tap <= taps; tap += 1.0) {
    let away = SMOOTHING_AXIS * i32(round(tap * max(width / taps, 1.0)));
    let both = vec2f(distance_at(vec2i(id.xy) - away), distance_at(vec2i(id.xy) + away)) - own.x;
    let weight = exp(-2.5 * tap * tap / (taps * taps));
    whole += 2.0 * weight;
    // Taps on another surface are dropped in pairs, or this one would tilt beside it.
    let belonging = saturate(2.0 - 2.0 * max(abs(both.x - trend.x), abs(both.y - trend.y)) / range);
    if belonging > 0.0 {
      trend = mix(trend, both, belonging);
      sum += weight * belonging * vec2f(both.x + both.y, 2.0);
    }
  }
  // The fewer taps there were, the less it moves, so a lone drop stays round.
  own.x += sum.x / whole * (sum.y / whole);
  textureStore(smoothed, id.xy, own);
}
