// A fullscreen triangle.
struct Fullscreen {
  @builtin(position) pixel: vec4f,
  // From (0, 0) at the top left to (1, 1).
  @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fullscreen {
  let uv = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
  return Fullscreen(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
