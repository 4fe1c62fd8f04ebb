#import "lib/hash.wgsl"

// Gradient noise, from about -1 to 1, with features about a unit across. Perlin, "Improving Noise", 2002.
fn noise(position: vec3f) -> f32 {
  // The offset keeps integer positions off the lattice, where the noise is 0.
  let shifted = position + vec3f(0.31, 0.77, 0.13);
  let local = fract(shifted);
  let fade = local * local * local * (local * (6.0 * local - 15.0) + 10.0);
  var sum = 0.0;
  for (var i = 0u; i < 8u; i++) {
    let corner = (vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let node = bitcast<vec3u>(vec3i(floor(shifted))) + corner;
    let bits = hash(node.x + hash(node.y + hash(node.z + 0x51ed270bu)));
    let gradient = vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 511.5 - 1.0;
    let weights = select(1.0 - fade, fade, corner == vec3u(1u));
    sum += dot(gradient, local - vec3f(corner)) * weights.x * weights.y * weights.z;
  }
  return 1.5 * sum;
}
