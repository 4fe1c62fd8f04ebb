// Point and spot lights, and the directional light's shadows. Positions are relative to the view's origin.
#import "shared/lights.wgsl"

@binding(auto) var<uniform> light_table: LightTable;
// The transmittance from the directional light to each cell.
@binding(auto) var shadow_volume: texture_3d<f32>;
@binding(auto) var shadow_sampler: sampler;

struct IncidentLight {
  // On a surface that faces it.
  color: vec3f,
  // The unit vector to it.
  direction: vec3f,
}

// Inverse-square falloff, windowed to its range as in Karis, "Real Shading in Unreal Engine 4", 2013.
fn distance_falloff(light: LocalLight, distance_squared: f32, min_distance: f32) -> f32 {
  let ratio = distance_squared * light.inverse_range_squared;
  let window = saturate(1.0 - ratio * ratio);
  return window * window / max(distance_squared + light.radius_squared, min_distance * min_distance + 1e-8);
}

// Nothing counts as nearer than `min_distance`, so that a light inside a puff of smoke makes no hot spot.
fn incident_light(index: u32, position: vec3f, min_distance: f32) -> IncidentLight {
  let light = light_table.lights[index];
  let offset = light.position - position;
  let distance_squared = dot(offset, offset);
  let direction = offset * inverseSqrt(distance_squared + 1e-20);
  let cone = saturate(light.cone_offset - dot(direction, light.cone_axis));
  return IncidentLight(light.color * (cone * cone * distance_falloff(light, distance_squared, min_distance)), direction);
}

// The fraction of the directional light that reaches a position. The lookup is `bias` nearer to the light, so that a
// particle of that radius does not shade itself.
fn shadow_at(position: vec3f, bias: f32) -> f32 {
  let cell_size = light_table.header.shadow_cell_size;
  if cell_size == 0.0 {
    return 1.0;
  }
  var coords = vec4f(position, 1.0) * light_table.header.shadow_from_world;
  coords.z -= (bias / cell_size + 2.0) / f32(textureDimensions(shadow_volume).z);
  let transmittance = textureSampleLevel(shadow_volume, shadow_sampler, coords, 0.0).r;
  return select(1.0, transmittance, all(abs(coords.xy - 0.5) < vec2f(0.5)) && coords.z > 0.0);
}

// On a Lambertian surface, from the lights from `first` on.
fn local_irradiance(first: u32, position: vec3f, normal: vec3f) -> vec3f {
  var sum = vec3f();
  for (var index = first; index < light_table.header.count; index++) {
    let light = incident_light(index, position, 0.0);
    sum += light.color * saturate(dot(normal, light.direction));
  }
  return sum;
}
