// Shows the blended light.

@group(0) @binding(0) var light: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(4.0 * f32(index & 1u) - 1.0, 4.0 * f32(index >> 1u) - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let color = textureSample(light, bilinear, pixel.xy / vec2f(textureDimensions(light))).rgb;
  return vec4f(pow(1.0 - exp(-color), vec3f(1.0 / 2.2)), 1.0);
}
