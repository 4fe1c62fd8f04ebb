// Copies the host's points, meshes and poses into an instance's assets, in the layouts of lib/assets.wgsl and
// lib/mesh_assets.wgsl.
#import "inputs/attributes.wgsl"
#import "lib/asset_texels.wgsl"
#import "lib/math.wgsl"
#import "lib/srgb.wgsl"

// For each triangle, the sum of the areas up to and including it in its workgroup.
@binding(auto) var<storage, read_write> area_sums: array<f32>;
@binding(auto) var stored_assets: texture_storage_2d_array<rgba32uint, write>;

var<workgroup> running_sums: array<f32, 256>;

// An inclusive prefix sum over the workgroup. `running_sums` is left holding it.
fn running_sum(lane: u32, value: f32) -> f32 {
  var sum = value;
  for (var stride = 1u; stride <= 256u; stride *= 2u) {
    workgroupBarrier();
    running_sums[lane] = sum;
    workgroupBarrier();
    if lane >= stride {
      sum += running_sums[lane - stride];
    }
  }
  return sum;
}

fn store_words(address: u32, words: vec4u) {
  let texel = texel_at(address);
  textureStore(stored_assets, texel.xy, texel.z, words);
}

fn store_numbers(address: u32, numbers: vec4f) {
  store_words(address, bitcast<vec4u>(numbers));
}

fn host_color(element: u32) -> vec4f {
  let color = attribute_numbers(COLORS, element);
  return vec4f(color.rgb, select(1.0, color.a, pack_job.attributes[COLORS].w == 4u));
}

fn host_rgba8(element: u32) -> u32 {
  let color = saturate(host_color(element));
  let is_encoded = type_of_attribute(COLORS) == UINT8 || pack_job.has_raw_colors != 0u;
  return pack4x8unorm(select(vec4f(srgb_from_linear(color.rgb), color.a), color, is_encoded));
}

fn pack_point(index: u32) {
  let to = pack_job.addresses + index;
  store_words(to.x, vec4u(attribute_words(POSITIONS, index, 0u).xyz, host_rgba8(index)));
  if has_attribute(NORMALS) {
    store_numbers(to.y, attribute_numbers(NORMALS, index));
  }
  if has_attribute(VELOCITIES_OR_WEIGHTS) {
    store_numbers(to.z, attribute_numbers(VELOCITIES_OR_WEIGHTS, index));
  }
  if pack_job.addresses.w != 0u {
    store_numbers(to.w, host_color(index));
  }
}

fn skin_texel(vertex: u32) -> vec4u {
  var joints = attribute_words(JOINTS, vertex, 0u);
  if type_of_attribute(JOINTS) == FLOAT32 {
    joints = vec4u(bitcast<vec4f>(joints));
  }
  joints = min(joints, vec4u(0xffffu));
  let given = max(attribute_numbers(VELOCITIES_OR_WEIGHTS, vertex), vec4f());
  let weights = given / max(dot(given, vec4f(1.0)), 1e-30);
  return vec4u(joints.xz | (joints.yw << vec2u(16u)), pack2x16unorm(weights.xy), pack2x16unorm(weights.zw));
}

// Returns twice its area, or 0 if it has an index out of range or a position that is not finite.
fn pack_triangle(index: u32) -> f32 {
  var vertices = 3u * index + vec3u(0u, 1u, 2u);
  var corners = mat3x3f();
  for (var i = 0u; i < 3u; i++) {
    if has_attribute(INDICES) {
      vertices[i] = attribute_words(INDICES, vertices[i], 0u).x;
    }
    corners[i] = attribute_numbers(POSITIONS, min(vertices[i], pack_job.vertex_count - 1u)).xyz;
  }
  let area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  var colors = vec4u();
  for (var i = 0u; i < 3u; i++) {
    let vertex = min(vertices[i], pack_job.vertex_count - 1u);
    let at = pack_job.addresses.x + pack_job.count + 6u * index + 2u * i;
    let normal = normalize_or(attribute_numbers(NORMALS, vertex).xyz, normalize_or(area, vec3f(0.0, 1.0, 0.0)));
    store_numbers(at, vec4f(corners[i], 0.0));
    store_numbers(at + 1u, vec4f(normal, 0.0));
    colors[i] = host_rgba8(vertex);
    if has_attribute(JOINTS) {
      store_words(pack_job.addresses.z + 3u * index + i, skin_texel(vertex));
    }
  }
  if has_attribute(COLORS) {
    store_words(pack_job.addresses.y + index, colors);
  }
  return select(0.0, length(area), all(vertices < vec3u(pack_job.vertex_count)) && is_finite(length(area)));
}

// This lane's share of the areas of the workgroups before `end`.
fn earlier_areas(end: u32, lane: u32) -> f32 {
  var sum = 0.0;
  for (var group = lane; group < end; group += 256u) {
    sum += area_sums[256u * group + 255u];
  }
  return sum;
}

fn pack_cdf(group: u32, lane: u32) {
  running_sum(lane, earlier_areas(group, lane));
  let before = running_sums[255];
  running_sum(lane, earlier_areas((pack_job.count + 255u) / 256u, lane));
  let index = 256u * group + lane;
  if index < pack_job.count {
    let share = (before + area_sums[index]) / max(running_sums[255], 1e-30);
    // Rounding must not leave a chance to triangles with no area at the end.
    store_words(pack_job.addresses.x + index, vec4u(select(u32(share * 4294967040.0), 0xffffffffu, share > 0.9999998)));
  }
}

fn pack_joint(index: u32) {
  var columns = mat4x4f();
  for (var i = 0u; i < 4u; i++) {
    columns[i] = bitcast<vec4f>(attribute_words(POSITIONS, index, 4u * i));
  }
  let rows = transpose(columns);
  let at = pack_job.addresses.x + 3u * index;
  store_numbers(at, rows[0]);
  store_numbers(at + 1u, rows[1]);
  store_numbers(at + 2u, rows[2]);
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let index = 256u * group.x + lane;
  if pack_job.kind == PACK_TRIANGLES {
    var area = 0.0;
    if index < pack_job.count {
      area = pack_triangle(index);
    }
    area_sums[index] = running_sum(lane, area);
  } else if pack_job.kind == PACK_CDF {
    pack_cdf(group.x, lane);
  } else if index < pack_job.count {
    switch pack_job.kind {
      case PACK_POINTS: { pack_point(index); }
      case PACK_POSE: { pack_joint(index); }
      default: { store_words(pack_job.addresses.x + index, attribute_words(POSITIONS, index, 0u)); }
    }
  }
}
