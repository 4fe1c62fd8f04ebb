// An emitter's files, as compile/asset_texels.cpp packs them. They lie in a texture because a shader stage is promised
// only eight storage buffers. Its first texels say where each file begins, and its size.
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

// One of `count` texels, each of which begins with the last draw out of 2^32 that falls to it.
fn choose_by_weight(first: u32, count: u32) -> u32 {
  let draw = random_bits();
  var low = 0u;
  var high = count - 1u;
  while low < high {
    let middle = (low + high) / 2u;
    if asset_words(first + middle).x < draw {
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

// A mesh is a weight for each triangle, and then two texels for each vertex.
fn vertex_of(mesh: Mesh, index: u32) -> MeshVertex {
  let entry = asset_words(mesh);
  let a = asset_numbers(entry.x + entry.y + 2u * index);
  let b = asset_numbers(entry.x + entry.y + 2u * index + 1u);
  return MeshVertex(a.xyz, b.xyz, vec2f(a.w, b.w));
}

// A position and its normal.
fn random_spot_on(mesh: Mesh) -> mat2x3f {
  let entry = asset_words(mesh);
  let first = 3u * choose_by_weight(entry.x, entry.y);
  let a = vertex_of(mesh, first);
  let b = vertex_of(mesh, first + 1u);
  let c = vertex_of(mesh, first + 2u);
  let chance = vec2f(random(), random());
  let u = select(chance, 1.0 - chance, chance.x + chance.y > 1.0);
  let normal = normalize_or(a.normal + (b.normal - a.normal) * u.x + (c.normal - a.normal) * u.y, a.normal);
  return mat2x3f(a.position + (b.position - a.position) * u.x + (c.position - a.position) * u.y, normal);
}

// A position, from the centre and in widths with y down, and the colour there. A picture is a texel for each pixel that
// is not clear: its weight, its place, and its colour.
fn random_dab_of(picture: Picture) -> mat2x3f {
  let entry = asset_words(picture);
  let pixel = asset_words(entry.x + choose_by_weight(entry.x, entry.y));
  let place = vec2f(f32(pixel.y & 0xffffu), f32(pixel.y >> 16u)) + vec2f(random(), random());
  let color = vec3f(unpack2x16unorm(pixel.z), unpack2x16unorm(pixel.w).x);
  return mat2x3f(vec3f((place - 0.5 * vec2f(entry.zw)) / f32(entry.z), 0.0), color);
}

// A field is its low corner, its spacing, and then its values, x fastest. A distance field also has its mesh's triangles,
// for modules/collide_mesh.wgsl.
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

// The vector at `place` and a 1, or nothing outside the field. An axis with no extent reaches everywhere.
fn vector_in(field: VectorField, place: vec3f, tile: bool) -> vec4f {
  let lattice = lattice_of(field);
  let counts = vec3f(lattice.counts);
  let cells = select((place - lattice.low) / lattice.spacing, vec3f(), lattice.spacing == vec3f());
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

// The distance's gradient, and the distance. All are in cells. A texel holds a node and the next three in x and y.
fn distance_in(lattice: Lattice, place: vec3f) -> vec4f {
  let node = clamp(floor(place), vec3f(), vec3f(lattice.counts - 2u));
  let t = saturate(place - node);
  let near = value_at(lattice, vec3u(node));
  let rise = value_at(lattice, vec3u(node) + vec3u(0u, 0u, 1u)) - near;
  let square = near + rise * t.z;
  let weights = vec4f(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4f(1.0 - t.y, 1.0 - t.y, t.y, t.y);
  let slope = mix(square.yz - square.x, square.w - square.zy, t.yx);
  return vec4f(slope, dot(rise, weights), dot(square, weights));
}
