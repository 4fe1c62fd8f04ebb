// The layout of a record, in vec4s. All have the head; the other parts follow in this order, if its flags call for them.
//
//   head      origin in pixels; depth there; the inverse radius, or if TILTED the depth's gradient, or 1 / w
//             colour, as four half floats; header; half extents of its bounding box
//   ORIENTED  the affine matrix; or the linear part of the homography; or a ribbon's centre line
//   TEXTURED  the two frames; their cross-fade; the dither seed and how it is addressed
//   lighting  direct colour and direction to the light, as half floats; the softness or the cutoff
//   BLURRED   its motion while the shutter is open, and the radius of its circle of confusion, in pixels; or if
//             it is opaque, its velocity
//   geometry  with PERSPECTIVE or RIBBON: the depth's gradient and two more numbers; a slab that bounds it; and the rest
//             of its geometry
//   PER_PIXEL its tangent and bitangent, and the lights that are left to its pixels; its ambient light, scattering,
//             radius and light gradient; its glow, occlusion and mean light; its coverage and its material; and then the
//             varyings. Its colour is then straight, and its lighting part has the other lights' irradiance and direction.
//
// The header holds the flags in 12 bits, the draw's rank in 14, and in 6 an exponent that scales the half floats, so
// that the faintest colours keep their precision.
#import "lib/math.wgsl"
#import "shared/records.wgsl"
#import "render/view.wgsl"

const RANK_SHIFT = 12u;
const EXPONENT_SHIFT = 26u;
// The float's exponent for a header's 0.
const MIN_EXPONENT = 66u;

// Addresses run down the columns of a strip. GPUs tile textures in memory, and along rows a record would take several
// cache lines, which doubles the time to write it.
fn heap_texel(address: u32) -> vec2u {
  let column = address / HEAP_STRIP_ROWS;
  return vec2u(column % HEAP_WIDTH, column / HEAP_WIDTH * HEAP_STRIP_ROWS + address % HEAP_STRIP_ROWS);
}

// The header's exponent bits that put `largest` in the top octaves of a half float.
fn exponent_for(largest: f32) -> u32 {
  const HALF_FLOAT_OCTAVES = 14u;
  return (max(bitcast<u32>(largest) >> 23u, MIN_EXPONENT + HALF_FLOAT_OCTAVES) - MIN_EXPONENT - HALF_FLOAT_OCTAVES) << EXPONENT_SHIFT;
}

fn color_scale(header: u32) -> f32 {
  return bitcast<f32>(((header >> EXPONENT_SHIFT) + MIN_EXPONENT) << 23u);
}

fn rank_of(header: u32) -> u32 {
  return (header >> RANK_SHIFT) & MAX_RANK;
}

fn pack_halves(v: vec4f) -> vec2u {
  return vec2u(pack2x16float(v.xy), pack2x16float(v.zw));
}

fn unpack_halves(words: vec2u) -> vec4f {
  return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}

fn pack_velocity(velocity: vec3f) -> vec2u {
  return pack_halves(vec4f(clamp(velocity, vec3f(-MAX_HALF_FLOAT), vec3f(MAX_HALF_FLOAT)), 0.0));
}

// Two bfloat16s. `bias` is 0x8000 to round to the nearest, and 0xffff to round away from zero.
fn pack_bfloats(v: vec2f, bias: u32) -> u32 {
  let bits = bitcast<vec2u>(v) + bias;
  return (bits.x >> 16u) | (bits.y & 0xffff0000u);
}

fn unpack_bfloats(word: u32) -> vec2f {
  return bitcast<vec2f>(vec2u(word << 16u, word & 0xffff0000u));
}

// The pixels with |dot(normal, pixel - origin) - offset| <= half_width.
struct Slab {
  normal: vec2f,
  offset: f32,
  half_width: f32,
}

// In pixels.
struct Blur {
  motion: vec2f,
  radius: f32,
  // A ribbon's radius is that of its wider end. This is the end's less the start's.
  growth: f32,
}

// In place of the indices of lights, a byte each.
const ALL_LIGHTS = 0u;

// Pixels from `low` up to, but not including, `high`.
struct Footprint {
  low: vec2u,
  high: vec2u,
}

// The pixels whose centres lie in a bounding box, clipped to the viewport.
fn footprint_of_box(origin: vec2f, extents: vec2f) -> Footprint {
  let size = vec2f(view.size);
  return Footprint(vec2u(clamp(floor(origin - extents + 0.5), vec2f(), size)), vec2u(clamp(ceil(origin + extents - 0.5), vec2f(), size)));
}

fn pack_extents(extents: vec2f) -> u32 {
  return pack_bfloats(extents, 0xffffu);
}

// The centres of a quad's four pixels: a column of x, and one of y.
fn quad_centers(corner: vec2u) -> mat2x4f {
  return mat2x4f(f32(corner.x) + vec4f(0.5, 1.5, 0.5, 1.5), f32(corner.y) + vec4f(0.5, 0.5, 1.5, 1.5));
}
