#import "lib/hash.wgsl"

// Smooth, from about -1 to 1, with features about a unit across. Perlin's gradient noise, "Improving Noise", 2002.
fn noise(place: vec3f) -> f32 {
  // The shift keeps whole numbers off the lattice, where it is 0.
  let shifted = place + vec3f(0.31, 0.77, 0.13);
  let within = fract(shifted);
  let eased = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
  var sum = 0.0;
  for (var i = 0u; i < 8u; i++) {
    let corner = (vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let node = bitcast<vec3u>(vec3i(floor(shifted))) + corner;
    let bits = hash(node.x + hash(node.y + hash(node.z + 0x51ed270bu)));
    let gradient = vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 511.5 - 1.0;
    let weights = select(1.0 - eased, eased, corner == vec3u(1u));
    sum += dot(gradient, within - vec3f(corner)) * weights.x * weights.y * weights.z;
  }
  return 1.5 * sum;
}
