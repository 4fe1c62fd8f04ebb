// Projection and encodings, for all of scatter's kernels.

// The x of a point that is left out. It is compared as bits, since fast-math may hide a NaN.
const MISSING = 0xffffffffu;
const OFF_SCREEN = 0xffffffffu;
const MAX_SAMPLE = 65535.0;
const NEAR_FRACTION = 0.001;

// A pixel after resolve.wgsl.
struct Resolved {
  count: u32,
  // sRGB, unless only the count colours it.
  color: u32,
  depth: f32,
}

struct Projected {
  pixel: u32,
  // From the target, in pixels.
  depth: f32,
}

// In pixels, across, down and into the image.
fn to_view(camera: ScatterView, words: vec3u) -> vec3f {
  let offset = (bitcast<vec3f>(words) - camera.center) - camera.center_remainder;
  return vec3f(dot(offset, camera.right), dot(offset, camera.down), dot(offset, camera.forward));
}

// The width of a pixel at this depth, over its width at the target.
fn pixel_width(camera: ScatterView, depth: f32) -> f32 {
  return 1.0 + depth * camera.inverse_distance;
}

// The image's far edges belong to its last pixels, as in a histogram.
fn project(camera: ScatterView, words: vec3u) -> Projected {
  let position = to_view(camera, words);
  let width = pixel_width(camera, position.z);
  let size = vec2f(camera.size);
  let xy = position.xy / width + 0.5 * size;
  let is_inside = words.x != MISSING && width > NEAR_FRACTION && all(abs(xy - 0.5 * size) <= 0.5 * size + 0.001);
  let pixel = min(vec2u(max(xy, vec2f(0))), camera.size - 1u);
  return Projected(select(OFF_SCREEN, pixel.y * camera.size.x + pixel.x, is_inside), position.z);
}

// A nearer depth has a larger key, and every key is above 0.
fn depth_key(depth: f32) -> u32 {
  let bits = bitcast<u32>(depth);
  return select(bits ^ 0x7fffffffu, bits, bits >= 0x80000000u);
}

fn depth_of(key: u32) -> f32 {
  return bitcast<f32>(select(key ^ 0x7fffffffu, key, key >= 0x80000000u));
}

// Points this close behind the nearest are on the same surface, and are averaged with it.
fn is_same_surface(camera: ScatterView, depth: f32, nearest_depth: f32) -> bool {
  return depth <= nearest_depth + 2.0 * pixel_width(camera, nearest_depth);
}

fn histogram_bin(count: u32) -> u32 {
  let shift = max(firstLeadingBit(count), 8u) - 8u;
  return (shift << 8u) + (count >> shift);
}

// Where a point's coordinates are in its chunk. A 2D point repeats its y, which its camera ignores.
fn coordinate_indices(shape: ScatterChunk, point: u32) -> vec3u {
  return point + shape.count * vec3u(0u, 1u, shape.dimensions - 1u);
}

fn colormap_index(t: f32) -> u32 {
  return u32(saturate(t) * f32(COLORMAP_SIZE - 1u) + 0.5);
}
