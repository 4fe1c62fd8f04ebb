// Raises each pixel's alpha to its brightest channel.
@group(0) @binding(0) var color: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = textureLoad(color, vec2u(position.xy), 0);
  let brightest = saturate(max(pixel.r, max(pixel.g, pixel.b)));
  // Under MSAA this is the mean of the samples, which must be left alone at an edge.
  return vec4f(select(0.0, brightest, brightest > pixel.a));
}
