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
  // With the directional light too, and over the side of a sphere that the camera sees.
  mean: vec3f,
}

fn divided_lights(receiver: Receiver) -> DividedLights {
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
  let light = pixel_light(receiver, record_lights(receiver, lights, rest));
  // The mean of half-Lambert over a disc is a quadratic in the cosine at its centre.
  let cosines = receiver.normal * mat2x3f(-view.light_direction, light.local.direct.direction);
  let means = 0.3125 + cosines / 3.0 + cosines * cosines / 16.0;
  return DividedLights(lights, rest, light.local.ambient + view.light_color * (light.shadow * means.x) + light.local.direct.color * means.y);
}
