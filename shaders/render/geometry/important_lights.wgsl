// Divides the local lights between a wide particle and its pixels. The four that can be brightest anywhere on it vary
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
}

fn divided_lights(receiver: Receiver) -> DividedLights {
  // Each is an importance's bits, with the index in the last byte, in descending order.
  var best = vec4u(255u);
  for (var index = 0u; index < light_table.header.count; index++) {
    let importance = bitcast<u32>(importance_of(index, receiver)) & ~255u;
    let key = select(importance | index, 0u, importance == 0u);
    best = max(best, min(vec4u(~0u, best.xyz), vec4u(key)));
  }
  let indices = best & vec4u(255u);
  var sum = LightSum();
  for (var index = 0u; index < light_table.header.count; index++) {
    if all(indices != vec4u(index)) {
      sum = add_local_light(sum, receiver, index);
    }
  }
  return DividedLights(dot(indices, vec4u(1u, 1u << 8u, 1u << 16u, 1u << 24u)), merged(sum, receiver));
}
