// Dear ImGui's triangles. Their positions arrive in clip space.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) color: vec4f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> VertexOutput {
  return VertexOutput(vec4f(position, 0.0, 1.0), uv, color);
}

@fragment
fn fragment(input: VertexOutput) -> @location(0) vec4f {
  return input.color * textureSampleLevel(image, bilinear, input.uv, 0.0);
}
