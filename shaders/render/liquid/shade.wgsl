// Shades the liquid's surface: Fresnel reflection of the light and the sky, over its own colour, over the background
// attenuated by the Beer-Lambert law. See sphere.wgsl for what the two textures hold.
#import "lib/exact_texture.wgsl"
#import "lib/math.wgsl"
#import "lib/noise.wgsl"
#import "render/fog.wgsl"
#import "render/lights.wgsl"
#import "render/view.wgsl"

@binding(auto) var liquid_surface: UnfilterableTexture;
@binding(auto) var liquid_thickness: UnfilterableTexture;

// The silhouette is where optical depth reaches this fraction of one sphere's, so nearby drops merge like metaballs.
const SILHOUETTE_THRESHOLD = 0.3;
// Reflectance head on, and what is added to it at a grazing angle.
const FRESNEL_F0 = 0.04;
const FRESNEL_GRAZING_GAIN = 0.6;

// The screen-space gradient of linear depth: a least-squares plane through a spiral of taps on the same surface. Finite
// differences would show the streaks that the separable filter leaves.
fn depth_gradient(pixel: vec2i, surface: vec4f) -> vec2f {
  const TAPS = 24.0;
  let radius = max(0.55 * surface.z, 2.0);
  var covariance = vec3f(1e-3, 0.0, 1e-3);
  var depth_covariance = vec2f();
  var direction = vec2f(1.0, 0.0);
  for (var n = 0.5; n < TAPS / 2.0; n += 1.0) {
    // Rotate by the golden angle.
    direction = vec2f(dot(direction, vec2f(-0.7373688, -0.6754903)), dot(direction, vec2f(0.6754903, -0.7373688)));
    for (var side = -1.0; side < 2.0; side += 2.0) {
      let tap = clamp(pixel + vec2i(round(direction * (side * radius * sqrt(2.0 * n / TAPS)))), vec2i(), vec2i(view.size) - 1);
      let other = textureLoad(liquid_surface, tap, 0);
      let offset = vec2f(tap - pixel);
      let weight = select(0.0, saturate(2.0 - abs(other.x - surface.x) / (1.5 * surface.y)), other.y > 0.0);
      covariance += weight * offset.xxy * offset.xyy;
      depth_covariance += weight * offset * (other.x - surface.x);
    }
  }
  return vec2f(covariance.z * depth_covariance.x - covariance.y * depth_covariance.y, covariance.x * depth_covariance.y - covariance.y * depth_covariance.x) / max(covariance.x * covariance.z - covariance.y * covariance.y, 1e-6);
}

// Premultiplied colour and optical depth, as the mean of four taps half a particle spacing apart, which hides the
// pattern of particles that lie in rows.
fn filtered_thickness(position: vec2f, radius: f32) -> vec4f {
  var sum = vec4f();
  for (var corner = 0u; corner < 4u; corner++) {
    let tap = position + select(vec2f(-radius), vec2f(radius), vec2(corner % 2u == 1u, corner >= 2u));
    sum += min(textureLoad(liquid_thickness, vec2u(clamp(tap, vec2f(), vec2f(view.size) - 0.5)), 0), vec4f(MAX_HALF_FLOAT));
  }
  // The spacing is the nearest sphere's, and a far drop that shows past its rim can lie between all four.
  let center = min(textureLoad(liquid_thickness, vec2u(position), 0), vec4f(MAX_HALF_FLOAT));
  return mix(0.25 * sum, center, saturate(4.0 * center.a / max(sum.a, 1e-9) - 2.0));
}

// A light's reflection and its halo, by the cosine between the light and the reflected ray.
fn highlight(cosine: f32) -> f32 {
  return 90.0 * pow(max(cosine, 0.0), 400.0) + 3.0 * pow(max(cosine, 0.0), 16.0);
}

// A procedural environment map: a sun, and a blue dome with soft clouds that show up the surface's ripples.
fn sky_radiance(direction: vec3f, shadow: f32) -> vec3f {
  let height = dot(direction, view.up);
  let sun = shadow * highlight(-dot(direction, view.light_direction));
  let cloud = smoothstep(0.05, 0.6, noise(direction * 3.5));
  let dome = smoothstep(0.1, 0.6, height) * mix(vec3f(0.12, 0.26, 0.5), vec3f(1.1), cloud);
  return view.light_color * sun + (view.ambient * 2.5 + view.light_color * 0.6) * (0.05 + dome);
}

// One pixel of the liquid. Its `coverage` is 0 where there is none.
struct LiquidPixel {
  surface: vec4f,
  thickness: vec4f,
  coverage: f32,
  normal: vec3f,
  view_direction: vec3f,
}

fn liquid_pixel(position: vec2f) -> LiquidPixel {
  let pixel = vec2i(position);
  let surface = textureLoad(liquid_surface, pixel, 0);
  if surface.y <= 0.0 {
    return LiquidPixel();
  }
  let thickness = filtered_thickness(position, 0.2 * surface.z);
  if thickness.a <= 0.0 {
    return LiquidPixel();
  }
  let edge_coverage = saturate(0.5 + (thickness.a / surface.w - SILHOUETTE_THRESHOLD) * max(0.6 * surface.z, 0.5 / SILHOUETTE_THRESHOLD));
  let pixel_width = surface.y / surface.z;
  let view_offset = (position - 0.5 * vec2f(view.size)) * vec2f(1.0, -1.0) * (view.eye.w / view.pixels_per_unit);
  let ray = view.forward + view.right * view_offset.x + view.up * view_offset.y;
  let gradient = depth_gradient(pixel, surface);
  let position_ddx = view.right * pixel_width + ray * gradient.x;
  let position_ddy = ray * gradient.y - view.up * pixel_width;
  let unoriented_normal = normalize_or(cross(normalize(position_ddx), normalize(position_ddy)), -ray);
  return LiquidPixel(surface, thickness, edge_coverage, faceForward(unoriented_normal, ray, unoriented_normal), normalize(ray));
}

// The point and spot lights, as diffuse light and as highlights.
fn liquid_lights(position: vec3f, normal: vec3f, reflection: vec3f, radius: f32) -> mat2x3f {
  var sums = mat2x3f();
  for (var index = 0u; index < light_table.header.count; index++) {
    let light = incident_light(index, position, radius);
    sums += mat2x3f(light.color * saturate(0.5 + 0.5 * dot(normal, light.direction)), light.color * highlight(dot(reflection, light.direction)));
  }
  return sums;
}

// Premultiplied.
fn liquid_at(position: vec2f) -> vec4f {
  let liquid = liquid_pixel(position);
  if liquid.coverage == 0.0 {
    return vec4f();
  }
  let thickness = liquid.thickness;
  let normal = liquid.normal;
  let view_direction = liquid.view_direction;
  let reflection = reflect(view_direction, normal);
  let world = position_of_pixel(position, liquid.surface.x);
  let shadow = shadow_at(world, 2.0 * liquid.surface.y);
  let lights = liquid_lights(world, normal, reflection, liquid.surface.y);
  let fresnel = FRESNEL_F0 + FRESNEL_GRAZING_GAIN * pow(saturate(1.0 + dot(view_direction, normal)), 4.0);
  let opacity = 1.0 - exp(-thickness.a);
  let wrapped = saturate(0.5 - 0.5 * dot(normal, view.light_direction));
  // Thin liquid absorbs less, so it is paler.
  let color = thickness.rgb / thickness.a;
  let thin_color = sqrt(color * largest_of(color));
  let diffuse = mix(thin_color * 1.2, color, 1.0 - exp(-0.35 * thickness.a)) * (view.ambient + view.light_color * (wrapped * shadow) + lights[0]);
  let radiance = mix(diffuse * opacity, sky_radiance(reflection, shadow) + lights[1], fresnel);
  let result = vec4f(min(radiance, vec3f(MAX_HALF_FLOAT)), mix(opacity, 1.0, fresnel)) * liquid.coverage;
  return fogged(result, position, view.depth_sign * depth_from_distance(liquid.surface.x));
}
