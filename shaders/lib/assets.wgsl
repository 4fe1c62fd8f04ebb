// An emitter's assets (meshes, points, images, text, vector fields and SDFs), as compile/asset_texels.cpp packs them.
// They are in a texture because WebGPU guarantees only eight storage buffers a stage. The first texels are a directory,
// with an entry for each: its address, and three words that depend on its kind.
#import "lib/asset_texels.wgsl"
#import "lib/effect.wgsl"
#import "lib/srgb.wgsl"

@binding(auto) var assets: texture_2d_array<u32>;
@binding(auto) var instance_assets: texture_2d_array<u32>;

alias Mesh = u32;
alias Points = u32;
alias Picture = u32;
alias Text = u32;
alias VectorField = u32;
alias DistanceField = u32;

fn instance_words(at: u32) -> vec4u {
  let texel = texel_at(at);
  return textureLoad(instance_assets, texel.xy, texel.z, 0);
}

fn is_input_address(at: u32) -> bool {
  return HAS_INPUTS && at >= INSTANCE_ADDRESS;
}

fn asset_words(at: u32) -> vec4u {
  if is_input_address(at) {
    return instance_words(at);
  }
  let texel = texel_at(at);
  return textureLoad(assets, texel.xy, texel.z, 0);
}

fn asset_numbers(at: u32) -> vec4f {
  return bitcast<vec4f>(asset_words(at));
}

// An input's entry in the emitter's directory has only its offset in the instance's.
fn asset_entry(asset: u32) -> vec4u {
  let entry = asset_words(asset);
  if is_input_address(entry.x) {
    return instance_words(table.rows[instance_index].instance.directory + entry.x);
  }
  return entry;
}

fn color_of_rgba8(word: u32) -> vec4f {
  let stored = unpack4x8unorm(word);
  return select(vec4f(linear_from_srgb(stored.rgb), stored.a), stored, RAW_COLORS);
}

// Weighted sampling: a binary search of the CDF that `count` texels hold in their first words, scaled to 2^32. Before a
// file's CDF, in reverse, is a guide table (Chen and Asau, 1974): the range to search for each value of the top bits.
fn choose_by_weight(first: u32, count: u32) -> u32 {
  let sample_bits = random_bits();
  var range = vec2u(0u, max(count, 1u) - 1u);
  if !is_input_address(first) {
    range = asset_words(first - 1u - ((sample_bits >> 1u) >> countLeadingZeros(max(count / GUIDE_STRIDE, 1u)))).xy;
  }
  while range.x < range.y {
    let middle = (range.x + range.y) / 2u;
    if asset_words(first + middle).x < sample_bits {
      range.x = middle + 1u;
    } else {
      range.y = middle;
    }
  }
  return range.x;
}

// Samples an image in proportion to alpha. Returns the position, from the centre in image widths with y down, and the
// colour. An image is stored as a texel for each pixel with alpha above 0: its CDF value, coordinates and colour.
fn random_dab_of(image: Picture) -> mat2x3f {
  let entry = asset_words(image);
  let pixel = asset_words(entry.x + choose_by_weight(entry.x, entry.y));
  let position = vec2f(f32(pixel.y & 0xffffu), f32(pixel.y >> 16u)) + vec2f(random(), random());
  let color = vec3f(unpack2x16unorm(pixel.z), unpack2x16unorm(pixel.w).x);
  return mat2x3f(vec3f((position - 0.5 * vec2f(entry.zw)) / f32(entry.z), 0.0), color);
}

// Samples text. Returns the position, from the centre in ems with y down, and the colour, which is `shape.color`'s unless
// it has colour glyphs. Text is stored as an image, and then its width in ems and whether it has those.
fn sample_text(text: Text) -> mat2x3f {
  let entry = asset_words(text);
  let header = asset_numbers(entry.x + entry.y);
  let pixel = random_dab_of(text);
  return mat2x3f(pixel[0] * header.x, select(shape.color.rgb, pixel[1], header.y != 0.0));
}

// A point of a surface or of a cloud. What the source lacks is as in `shape`, or zero.
struct SourceSample {
  position: vec3f,
  normal: vec3f,
  velocity: vec3f,
  color: vec4f,
}

// The velocity of the source at a birth's position, which `inherit_velocity` adds.
var<private> surface_velocity: vec3f;
// While a morph's target is sampled, how many samples it has. Otherwise 0.
var<private> target_samples: u32;

// A cloud's entry has its address, its count and the address of its header. That has the addresses of any normals,
// velocities and float colours, and whether it has 8-bit colours; and then its centre. A point is one texel: its position
// and 8-bit colour. The index wraps, and a morph that has too few particles for all the points takes an even subset.
fn point_in(points: Points, index: u32) -> SourceSample {
  let entry = asset_entry(points);
  let header = asset_words(entry.z);
  var i = index % max(entry.y, 1u);
  if target_samples > 0u && target_samples < entry.y {
    i = min(u32(f32(index) * (f32(entry.y) / f32(target_samples))), entry.y - 1u);
  }
  let words = asset_words(entry.x + i);
  var sample = SourceSample(bitcast<vec3f>(words.xyz), shape.normal, vec3f(), select(shape.color, color_of_rgba8(words.w), header.w != 0u));
  if header.x != 0u {
    sample.normal = normalize_or(asset_numbers(header.x + i).xyz, shape.normal);
  }
  if HAS_INPUTS && header.y != 0u {
    sample.velocity = asset_numbers(header.y + i).xyz;
  }
  if HAS_INPUTS && header.z != 0u {
    sample.color = asset_numbers(header.z + i);
  }
  return sample;
}

// Of a file's bounding box. An input's is the origin.
fn center_of_points(points: Points) -> vec3f {
  return asset_numbers(asset_entry(points).z + 1u).xyz;
}

// The 3D grid of a vector field or a signed distance field (SDF). It is stored as its minimum corner, its spacing, and
// then its values, x fastest. An SDF also has its mesh's triangles, for modules/collide_mesh.wgsl.
struct Lattice {
  first: u32,
  counts: vec3u,
  low: vec3f,
  spacing: vec3f,
}

fn lattice_of(field: u32) -> Lattice {
  let entry = asset_words(field);
  return Lattice(entry.x + 2u, entry.yzw, asset_numbers(entry.x).xyz, asset_numbers(entry.x + 1u).xyz);
}

fn value_at(lattice: Lattice, node: vec3u) -> vec4f {
  return asset_numbers(lattice.first + node.x + lattice.counts.x * (node.y + lattice.counts.y * node.z));
}

// A trilinear sample with w = 1, or zeros outside the field. The field is unbounded along an axis of zero extent.
fn vector_in(field: VectorField, position: vec3f, tile: bool) -> vec4f {
  let lattice = lattice_of(field);
  let counts = vec3f(lattice.counts);
  let cells = select((position - lattice.low) / lattice.spacing, vec3f(), lattice.spacing == vec3f());
  if !tile && (any(cells < vec3f()) || any(cells > counts)) {
    return vec4f();
  }
  let centers = select(clamp(cells - 0.5, vec3f(), counts - 1.0), fract((cells - 0.5) / counts) * counts, tile);
  var sum = vec3f();
  for (var i = 0u; i < 8u; i++) {
    let corner = (vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let weights = 1.0 - abs(vec3f(corner) - fract(centers));
    sum += value_at(lattice, (vec3u(centers) + corner) % lattice.counts).xyz * (weights.x * weights.y * weights.z);
  }
  return vec4f(sum, 1.0);
}

// A trilinear SDF sample: the gradient in xyz and the distance in w. Lengths are in cells. A texel holds a 2×2 group of
// nodes in x and y, so a sample takes two loads.
fn distance_in(lattice: Lattice, position: vec3f) -> vec4f {
  let node = clamp(floor(position), vec3f(), vec3f(lattice.counts - 2u));
  let t = saturate(position - node);
  let near = value_at(lattice, vec3u(node));
  let delta_z = value_at(lattice, vec3u(node) + vec3u(0u, 0u, 1u)) - near;
  let slice = near + delta_z * t.z;
  let weights = vec4f(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4f(1.0 - t.y, 1.0 - t.y, t.y, t.y);
  let gradient_xy = mix(slice.yz - slice.x, slice.w - slice.zy, t.yx);
  return vec4f(gradient_xy, dot(delta_z, weights), dot(slice, weights));
}
