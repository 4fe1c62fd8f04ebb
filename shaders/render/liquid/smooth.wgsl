// One axis of a separable, edge-preserving filter that smooths the spheres' linear depths into one surface: Truong and
// Yuksel, "A Narrow-Range Filter for Screen-Space Fluid Rendering", 2018.
#import "lib/exact_texture.wgsl"

@binding(auto) var unsmoothed: UnfilterableTexture;
@binding(auto) var smoothed: texture_storage_2d<rgba32float, write>;

// In sphere radii: the filter's radius, and the depth difference beyond which a tap is on another surface.
const FILTER_RADIUS = 1.1;
const DEPTH_RANGE = 3.0;
const MAX_TAPS = 12.0;

// A pixel with no liquid counts as very distant.
fn load_linear_depth(pixel: vec2i) -> f32 {
  let surface = textureLoad(unsmoothed, clamp(pixel, vec2i(), vec2i(textureDimensions(unsmoothed)) - 1), 0);
  return select(1e30, surface.x, surface.y > 0.0);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(unsmoothed)) {
    return;
  }
  var center = textureLoad(unsmoothed, id.xy, 0);
  let radius = clamp(FILTER_RADIUS * center.z, 1.5, 200.0);
  let taps = select(0.0, min(ceil(radius), MAX_TAPS), center.y > 0.0);
  let range = DEPTH_RANGE * center.y;
  var sum = vec2f(0.0, 1.0);
  var total_weight = 1.0;
  // The last accepted depth difference on each side. The range is centred on it, so that steep slopes are followed.
  var trend = vec2f();
  for (var tap = 1.0; tap <= taps; tap += 1.0) {
    let offset = SMOOTHING_AXIS * i32(round(tap * max(radius / taps, 1.0)));
    let differences = vec2f(load_linear_depth(vec2i(id.xy) - offset), load_linear_depth(vec2i(id.xy) + offset)) - center.x;
    let weight = exp(-2.5 * tap * tap / (taps * taps));
    total_weight += 2.0 * weight;
    // Taps on another surface are dropped in pairs, or this one would tilt beside it.
    let range_weight = saturate(2.0 - 2.0 * max(abs(differences.x - trend.x), abs(differences.y - trend.y)) / range);
    if range_weight > 0.0 {
      trend = mix(trend, differences, range_weight);
      sum += weight * range_weight * vec2f(differences.x + differences.y, 2.0);
    }
  }
  // The fewer taps were accepted, the less the depth moves, so a lone drop stays round.
  center.x += sum.x / total_weight * (sum.y / total_weight);
  textureStore(smoothed, id.xy, center);
}
