// A liquid's pixel: what it reflects of the light and the sky, over its own colour, over what it lets through.
#import "lib/exact_texture.wgsl"
#import "lib/fullscreen.wgsl"
#import "lib/math.wgsl"
#import "lib/noise.wgsl"
#import "render/linear_depth.wgsl"
#import "render/view.wgsl"

@binding(auto) var front: ExactTexture;
@binding(auto) var body: ExactTexture;

// The surface is where the murk reaches this share of one ball's, so drops that are near each other run together.
const EDGE = 0.3;

// The change of distance from pixel to pixel, of the plane that best fits a spiral of places on the same surface.
// Neighbouring pixels alone would show the streaks that smoothing along rows and columns leaves.
fn slope_at(pixel: vec2i, nearest: vec4f) -> vec2f {
  const PLACES = 24.0;
  let reach = max(0.55 * nearest.z, 2.0);
  var spread = vec3f(1e-3, 0.0, 1e-3);
  var rise = vec2f();
  var way = vec2f(1.0, 0.0);
  for (var n = 0.5; n < PLACES / 2.0; n += 1.0) {
    // By the golden angle.
    way = vec2f(dot(way, vec2f(-0.7373688, -0.6754903)), dot(way, vec2f(0.6754903, -0.7373688)));
    for (var side = -1.0; side < 2.0; side += 2.0) {
      let place = clamp(pixel + vec2i(round(way * (side * reach * sqrt(2.0 * n / PLACES)))), vec2i(), vec2i(view.size) - 1);
      let other = textureLoad(front, place, 0);
      let away = vec2f(place - pixel);
      let weight = select(0.0, saturate(2.0 - abs(other.x - nearest.x) / (1.5 * nearest.y)), other.y > 0.0);
      spread += weight * away.xxy * away.xyy;
      rise += weight * away * (other.x - nearest.x);
    }
  }
  return vec2f(spread.z * rise.x - spread.y * rise.y, spread.x * rise.y - spread.y * rise.x) / max(spread.x * spread.z - spread.y * spread.y, 1e-6);
}

// The mean of four places half a spacing apart, which hides the pattern of particles that lie in rows.
fn body_about(position: vec2f, reach: f32) -> vec4f {
  var sum = vec4f();
  for (var corner = 0u; corner < 4u; corner++) {
    let place = position + select(vec2f(-reach), vec2f(reach), vec2(corner % 2u == 1u, corner >= 2u));
    sum += min(textureLoad(body, vec2u(clamp(place, vec2f(), vec2f(view.size) - 0.5)), 0), vec4f(BRIGHTEST));
  }
  // The spacing is the nearest ball's, and a far drop that shows past its rim can lie between all four.
  let own = min(textureLoad(body, vec2u(position), 0), vec4f(BRIGHTEST));
  return mix(0.25 * sum, own, saturate(4.0 * own.a / max(sum.a, 1e-9) - 2.0));
}

// Bright round the light, and blue overhead, with soft clouds that show up the surface's ripples.
fn sky_towards(way: vec3f) -> vec3f {
  let nearness = max(-dot(way, view.light_direction), 0.0);
  let height = dot(way, view.up);
  let sun = 90.0 * pow(nearness, 400.0) + 3.0 * pow(nearness, 16.0);
  let cloud = smoothstep(0.05, 0.6, noise(way * 3.5));
  let dome = smoothstep(0.1, 0.6, height) * mix(vec3f(0.12, 0.26, 0.5), vec3f(1.1), cloud);
  return view.light_color * sun + (view.ambient * 2.5 + view.light_color * 0.6) * (0.05 + dome);
}

// Premultiplied.
fn liquid_at(position: vec2f) -> vec4f {
  let pixel = vec2i(position);
  let nearest = textureLoad(front, pixel, 0);
  let sums = body_about(position, 0.2 * nearest.z);
  if nearest.y <= 0.0 || sums.a <= 0.0 {
    return vec4f();
  }
  let covered = saturate(0.5 + (sums.a / nearest.w - EDGE) * max(0.6 * nearest.z, 0.5 / EDGE));
  let pixel_width = nearest.y / nearest.z;
  let aside = (position - 0.5 * vec2f(view.size)) * vec2f(1.0, -1.0) * (view.eye.w / view.pixels_per_unit);
  let ray = view.forward + view.right * aside.x + view.up * aside.y;
  let slope = slope_at(pixel, nearest);
  let rightwards = view.right * pixel_width + ray * slope.x;
  let downwards = ray * slope.y - view.up * pixel_width;
  let across = normalize_or(cross(normalize(rightwards), normalize(downwards)), -ray);
  let normal = faceForward(across, ray, across);

  let seen = normalize(ray);
  let reflected = 0.04 + 0.6 * pow(saturate(1.0 + dot(seen, normal)), 4.0);
  let hidden = 1.0 - exp(-sums.a);
  let wrapped = saturate(0.5 - 0.5 * dot(normal, view.light_direction));
  // Where it is thin, less of the light has been filtered.
  let color = sums.rgb / sums.a;
  let paler = sqrt(color * largest_of(color));
  let own = mix(paler * 1.2, color, 1.0 - exp(-0.35 * sums.a)) * (view.ambient + view.light_color * wrapped);
  let light = mix(own * hidden, sky_towards(reflect(seen, normal)), reflected);
  return vec4f(min(light, vec3f(BRIGHTEST)), mix(hidden, 1.0, reflected)) * covered;
}
