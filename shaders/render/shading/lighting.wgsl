// How particles respond to light, and soft particles. The generated code declares IS_OPAQUE.
#import "lib/math.wgsl"
#import "render/camera.wgsl"
#import "render/lights.wgsl"
#import "render/linear_depth.wgsl"
#import "render/shading/flags.wgsl"
#import "render/shading/record.wgsl"

// Diffuse responses. Half-Lambert wrap lighting approximates scattering through smoke. A point has no side, and a sheet
// transmits some of the light on its back.
const LAMBERT = 0u;
const HALF_LAMBERT = 1u;
const ISOTROPIC = 2u;
const TRANSLUCENT = 3u;
const ROUND_RESPONSE = select(HALF_LAMBERT, LAMBERT, IS_OPAQUE);

// The fraction of the direct light that is reflected. `cosines` are between normals and the direction to the light.
fn diffuse(response: u32, cosines: vec4f) -> vec4f {
  const TRANSLUCENCY = 0.3;
  if response == HALF_LAMBERT {
    let wrapped = saturate(0.5 + 0.5 * cosines);
    return wrapped * wrapped;
  }
  if response == ISOTROPIC {
    return vec4f(1.0);
  }
  return saturate(select(cosines, max(cosines, -TRANSLUCENCY * cosines), response == TRANSLUCENT));
}

// What is lit.
struct Receiver {
  position: vec3f,
  normal: vec3f,
  // Of a round particle, and otherwise 0.
  radius: f32,
  response: u32,
  scattering: f32,
}

// The Henyey-Greenstein phase function, over that of isotropic scattering, times the receiver's `scattering`.
fn forward_scattering(receiver: Receiver, to_light: vec3f) -> f32 {
  const G = 0.6;
  if receiver.scattering == 0.0 {
    return 0.0;
  }
  let inverse_length = inverseSqrt(1.0 + G * G + 2.0 * G * dot(to_light, to_camera(receiver.position)));
  return receiver.scattering * (1.0 - G * G) * inverse_length * inverse_length * inverse_length;
}

// Any number of lights, as light with no direction and one directional light.
struct Illumination {
  ambient: vec3f,
  direct: IncidentLight,
}

struct LightSum {
  color: vec3f,
  // Weighted by luminance.
  direction: vec3f,
  // At the receiver's normal.
  reflected: vec3f,
  ambient: vec3f,
}

fn add_light(sum: LightSum, receiver: Receiver, light: IncidentLight) -> LightSum {
  return LightSum(
    sum.color + light.color, sum.direction + light.direction * luminance(light.color),
    sum.reflected + light.color * diffuse(receiver.response, vec4f(dot(receiver.normal, light.direction))).x,
    sum.ambient + light.color * forward_scattering(receiver, light.direction),
  );
}

fn add_local_light(sum: LightSum, receiver: Receiver, index: u32) -> LightSum {
  return add_light(sum, receiver, incident_light(index, receiver.position, 0.5 * receiver.radius));
}

fn all_local_lights(receiver: Receiver) -> LightSum {
  var sum = LightSum();
  for (var index = 0u; index < light_table.header.count; index++) {
    sum = add_local_light(sum, receiver, index);
  }
  return sum;
}

// The lights that a record left to its pixels, and the rest as it has merged them.
fn record_lights(receiver: Receiver, indices: u32, rest: Illumination) -> LightSum {
  if indices == ALL_LIGHTS {
    return all_local_lights(receiver);
  }
  var sum = add_light(LightSum(), receiver, rest.direct);
  sum.ambient = rest.ambient;
  for (var left = indices; (left & 255u) != 255u; left = (left >> 8u) | 0xff000000u) {
    sum = add_local_light(sum, receiver, left & 255u);
  }
  return sum;
}

// The dominant light, as from first-order spherical harmonics (Sloan, "Stupid Spherical Harmonics Tricks", 2008). The
// ambient part makes it exact at the receiver's normal.
fn merged(sum: LightSum, receiver: Receiver) -> Illumination {
  let direction = normalize_or(sum.direction, receiver.normal);
  let fraction = diffuse(receiver.response, vec4f(dot(receiver.normal, direction))).x;
  let dominant = sum.color * (length(sum.direction) / max(luminance(sum.color), 1e-30));
  let direct = min(dominant, (sum.reflected + 1e-4 * dominant) / (fraction + 1e-4));
  return Illumination(sum.ambient + max(sum.reflected - direct * fraction, vec3f()), IncidentLight(direct, direction));
}

// From all lights, for a particle that is lit as a whole.
fn illumination_of(receiver: Receiver) -> Illumination {
  let sun = IncidentLight(view.light_color * shadow_at(receiver.position, receiver.radius), -view.light_direction);
  if light_table.header.count == 0u {
    return Illumination(view.ambient + sun.color * forward_scattering(receiver, sun.direction), sun);
  }
  var light = merged(add_light(all_local_lights(receiver), receiver, sun), receiver);
  light.ambient += view.ambient;
  return light;
}

// Cel shading. The steps are a little soft, against aliasing.
fn banded(fraction: f32, bands: f32) -> f32 {
  let level = fraction * round(bands);
  return select(fraction, saturate((floor(level) - 1.0 + saturate(20.0 * fract(level))) / (round(bands) - 1.0)), (ANY_FLAGS & BANDED) != 0u && bands >= 2.0);
}

// The light on a pixel. The directional light stays apart from the others, as their colours often differ.
struct PixelLight {
  shadow: f32,
  local: Illumination,
}

fn pixel_light(receiver: Receiver, local_lights: LightSum) -> PixelLight {
  var light = PixelLight(shadow_at(receiver.position, receiver.radius), merged(local_lights, receiver));
  light.local.ambient += view.ambient + view.light_color * (light.shadow * forward_scattering(receiver, -view.light_direction));
  return light;
}

// `bumps` add to the cosines of the directional light and of the others.
fn reflected_light(light: PixelLight, response: u32, normal: vec3f, bands: f32, bumps: vec2f) -> vec3f {
  let fractions = diffuse(response, (bumps + vec2f(-dot(normal, view.light_direction), dot(normal, light.local.direct.direction))).xyxy);
  return light.local.ambient + view.light_color * banded(fractions.x * light.shadow, bands)
    + light.local.direct.color * banded(fractions.y, bands);
}

// Fades what is within `softness` of the opaque scene.
fn depth_fade(depths: vec4f, scene_depths: vec4f, softness: f32) -> vec4f {
  if view.has_depth == 0u || softness <= 0.0 {
    return vec4f(1.0);
  }
  return saturate((linear_depths(scene_depths) - linear_depths(depths)) / softness);
}
