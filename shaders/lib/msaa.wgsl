// Columns of x and y: the standard pattern of four MSAA samples, which is a rotated grid; or the centre four times.
fn sample_positions(pixel: vec2u, samples: u32) -> mat2x4f {
  let x = select(vec4f(0.5), vec4f(0.375, 0.875, 0.125, 0.625), samples > 1u);
  let y = select(vec4f(0.5), vec4f(0.125, 0.375, 0.625, 0.875), samples > 1u);
  return mat2x4f(f32(pixel.x) + x, f32(pixel.y) + y);
}
