// The fixed-point accumulator's format. A pixel has a low word for each of red, green and blue, and a fourth word that
// holds the carries of all three. That is 42 bits a channel: from the smallest half float to four times the largest.

const FIXED_POINT_SCALE = 16777216.0;
const CARRY_VALUE = 256.0;
const CARRY_BITS = 10u;
const CARRY_MASK = 1023u;

fn radiance_of_sum(sum: vec4u) -> vec3f {
  let carries = (vec3u(sum.w) >> (vec3u(0u, 1u, 2u) * CARRY_BITS)) & vec3u(CARRY_MASK);
  return vec3f(carries) * CARRY_VALUE + vec3f(sum.rgb) / FIXED_POINT_SCALE;
}
