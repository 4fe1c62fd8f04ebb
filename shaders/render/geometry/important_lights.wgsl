// Divides the local lights between a wide particle and its pixels. The two that can be brightest anywhere on it vary
// most across it, and are left to the pixels. The rest are merged at its centre.
#import "render/shading/lighting.wgsl"

// An estimate of the most that a light gives to any point of the receiver's sphere.
fn importance_of(index: u32, receiver: Receiver) -> f32 {
  let light = light_table.lights[index];
  let offset = receiver.position - light.position;
  let distance = max(length(offset), 1e-10);
  let cone = saturate(light.cone_offset + (dot(offset, light.cone_axis) + length(light.cone_axis) * receiver.radius) / distance);
  let nearest = max(distance - receiver.radius, 0.0);
  return luminance(light.color) * cone * distance_falloff(light, nearest * nearest, 0.5 * receiver.radius);
}

struct DividedLights {
  // A byte each, from the lowest, and 255 for none.
  indices: u32,
  rest: Illumination,
  // With the directional light too, and over the side of a sphere that the camera sees: the mean, and the gradient of
  // its luminance in quad coordinates, relative to that.
  mean: vec3f,
  gradient: vec2f,
}

// `tangents` are right, up and normal.
fn divided_lights(receiver: Receiver, tangents: mat3x3f) -> DividedLights {
  // Each is an importance's bits, with the index in the last byte, in descending order.
  var best = vec2u(255u);
  for (var index = 0u; index < light_table.header.count; index++) {
    let importance = bitcast<u32>(importance_of(index, receiver)) & ~255u;
    best = max(best, min(vec2u(~0u, best.x), vec2u(select(importance | index, 0u, importance == 0u))));
  }
  let indices = best & vec2u(255u);
  var sum = LightSum();
  for (var index = 0u; index < light_table.header.count; index++) {
    if all(indices != vec2u(index)) {
      sum = add_local_light(sum, receiver, index);
    }
  }
  let lights = indices.x | (indices.y << 8u) | 0xffff0000u;
  let rest = merged(sum, receiver);
  // A least-squares fit to points on a ring, whose radius is typical of a soft disc's area.
  const POINTS = 6u;
  const RING_RADIUS = 0.5;
  var mean = vec3f();
  var moments = vec2f();
  for (var i = 0u; i < POINTS; i++) {
    let angle = f32(i) * (2.0 * PI / f32(POINTS));
    let offset = RING_RADIUS * vec2f(cos(angle), sin(angle));
    var at = receiver;
    at.position += tangents * vec3f(receiver.radius * offset, 0.0);
    at.normal = tangents * vec3f(offset, sqrt(1.0 - RING_RADIUS * RING_RADIUS));
    let light = reflected_light(pixel_light(at, record_lights(at, lights, rest)), at.response, at.normal, 0.0, vec2f()) / f32(POINTS);
    mean += light;
    moments += luminance(light) * offset;
  }
  return DividedLights(lights, rest, mean, moments * (2.0 / (RING_RADIUS * RING_RADIUS)) / max(luminance(mean), 1e-30));
}
