// Groups a pixel's MSAA samples into a near and a far one, as depth.wgsl describes.

// Samples whose linear depths differ by more than this fraction are taken to be of different surfaces.
const EDGE_THRESHOLD = 0.02;
const SAMPLE_BITS = vec4u(1u, 2u, 4u, 8u);

fn largest_sample(v: vec4f) -> f32 {
  return max(max(v.x, v.y), max(v.z, v.w));
}

// The first three channels of the texel, from the samples' signed depths and their linear ones.
fn group_samples(depths: vec4f, distances: vec4f) -> vec3f {
  let nearest = -largest_sample(-distances);
  // With three surfaces, the middle one joins whichever it is closer to.
  let is_far = distances > vec4f(max(nearest + EDGE_THRESHOLD * abs(nearest), 0.5 * (nearest + largest_sample(distances))));
  // Each group takes its farthest sample, so that a decal just above a sloping surface passes the test.
  let near_depth = largest_sample(select(depths, vec4f(-1.0), is_far));
  return vec3f(abs(vec2f(near_depth, largest_sample(depths))), dot(vec4f(is_far), vec4f(SAMPLE_BITS)));
}
