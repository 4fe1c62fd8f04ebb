// Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences", 2018.

// 2^32 over the plastic number, and over its square.
const R2_STEP = vec2u(0xc13fa9a9u, 0x91e10da5u);

// From 0 to 1, for four pixels. The 8-bit `seed` offsets it.
fn r2_dither(x: vec4u, y: vec4u, seed: u32) -> vec4f {
  return vec4f((x * R2_STEP.x + y * R2_STEP.y + (seed << 24u)) >> vec4u(8u)) / 16777216.0;
}
