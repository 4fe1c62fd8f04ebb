// An emitter's assets (meshes, images, vector fields and SDFs), as compile/asset_texels.cpp packs them. They are in a
// texture because WebGPU guarantees only eight storage buffers a stage. The first texels are a directory: each asset's
// offset and dimensions.
#import "shared/assets.wgsl"
#import "lib/effect.wgsl"

@binding(auto) var assets: texture_2d<u32>;

alias Mesh = u32;
alias Picture = u32;
alias VectorField = u32;
alias DistanceField = u32;

fn asset_words(at: u32) -> vec4u {
  return textureLoad(assets, vec2u(at % ASSET_ROW, at / ASSET_ROW), 0);
}

fn asset_numbers(at: u32) -> vec4f {
  return bitcast<vec4f>(asset_words(at));
}

// Weighted sampling: a binary search of the CDF that `count` texels hold in their first words, scaled to 2^32.
fn choose_by_weight(first: u32, count: u32) -> u32 {
  let sample_bits = random_bits();
  var low = 0u;
  var high = count - 1u;
  while low < high {
    let middle = (low + high) / 2u;
    if asset_words(first + middle).x < sample_bits {
      low = middle + 1u;
    } else {
      high = middle;
    }
  }
  return low;
}

struct MeshVertex {
  position: vec3f,
  normal: vec3f,
  uv: vec2f,
}

// A mesh is stored as the CDF of its triangles' areas, and then two texels for each vertex.
fn vertex_of(mesh: Mesh, index: u32) -> MeshVertex {
  let entry = asset_words(mesh);
  let a = asset_numbers(entry.x + entry.y + 2u * index);
  let b = asset_numbers(entry.x + entry.y + 2u * index + 1u);
  return MeshVertex(a.xyz, b.xyz, vec2f(a.w, b.w));
}

// Samples the surface uniformly by area. Returns the position and the normal.
fn random_spot_on(mesh: Mesh) -> mat2x3f {
  let entry = asset_words(mesh);
  let first = 3u * choose_by_weight(entry.x, entry.y);
  let a = vertex_of(mesh, first);
  let b = vertex_of(mesh, first + 1u);
  let c = vertex_of(mesh, first + 2u);
  let uv = vec2f(random(), random());
  // Barycentric coordinates: a sample of the unit square, folded into the triangle.
  let u = select(uv, 1.0 - uv, uv.x + uv.y > 1.0);
  let normal = normalize_or(a.normal + (b.normal - a.normal) * u.x + (c.normal - a.normal) * u.y, a.normal);
  return mat2x3f(a.position + (b.position - a.position) * u.x + (c.position - a.position) * u.y, normal);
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
