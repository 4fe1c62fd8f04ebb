// A triangle's attributes at a position on the screen.
#import "render/layer_motion.wgsl"
#import "render/shading/faces.wgsl"
#import "render/shading/record_material.wgsl"
#import "render/triangles/coverage.wgsl"

// The perspective-correct barycentric coordinates, and their derivatives in x and y.
fn barycentrics_at(triangle: Triangle, position: vec2f) -> mat3x3f {
  let e = transpose(triangle.edges);
  let values = edge_values(triangle.edges, position);
  let scale = 1.0 / sum_of(values);
  let weights = values * scale;
  return mat3x3f(weights, (e[0] - weights * sum_of(e[0])) * scale, (e[1] - weights * sum_of(e[1])) * scale);
}

fn triangle_flags(record: Record) -> u32 {
  return heap_vector(record.address + MATERIAL_SLOT).x;
}

// Colour; and glow and occlusion.
fn load_colors(address: u32) -> mat2x4f {
  let words = heap_vector(address);
  return mat2x4f(unpack_halves(words.xy), unpack_halves(words.zw));
}

// The position, and its derivatives, from those of the linear depth. An orthographic camera's is from the origin.
fn position_and_derivatives(pixel: vec2f, distance: vec3f) -> mat3x3f {
  let rays = view.ray_from_pixel;
  let direction = select(view.forward, (rays * vec3f(pixel, 1.0)).xyz, view.eye.w != 0.0);
  let spread = select(1.0, distance.x, view.eye.w != 0.0);
  let start = select((rays * vec3f(pixel, 1.0)).xyz, view.eye.xyz, view.eye.w != 0.0);
  let height = select(dot(start, view.forward), 0.0, view.eye.w != 0.0);
  return mat3x3f(start + direction * (distance.x - height), rays[0].xyz * spread + direction * distance.y, rays[1].xyz * spread + direction * distance.z);
}

// It also sets `material_addresses`.
fn face_at(triangle: Triangle, pixel: vec2f) -> Face {
  let address = triangle.record.address;
  let ids = heap_vector(address + MATERIAL_SLOT);
  let texture = heap_vector(address + MATERIAL_SLOT + 1u);
  let numbers = bitcast<vec4f>(heap_vector(address + MATERIAL_SLOT + 2u));
  material_addresses = MaterialAddresses(ids.w, ids.z, address + varyings_slot(ids.x), false, 0.0);

  let weights = barycentrics_at(triangle, pixel);
  let a = heap_vector(address + VERTICES_SLOT);
  let b = heap_vector(address + VERTICES_SLOT + 1u);
  let c = heap_vector(address + VERTICES_SLOT + 2u);
  // Texture coordinates and linear depth, from the first vertex's so that a constant stays exact.
  let first = bitcast<vec3f>(a.xyz);
  let values = mat3x3f(vec3f(), bitcast<vec3f>(b.xyz) - first, bitcast<vec3f>(c.xyz) - first) * weights + mat3x3f(first, vec3f(), vec3f());
  var colors = load_colors(address + COLORS_SLOT);
  if has(ids.x, VERTEX_COLORS) {
    colors += (load_colors(address + COLORS_SLOT + 1u) - colors) * weights[0].y + (load_colors(address + COLORS_SLOT + 2u) - colors) * weights[0].z;
  }
  let scale = color_scale(flags_of(triangle.record));
  return Face(
    FaceMaterial(ids.x, ids.y, Frames(texture.xy, bitcast<f32>(texture.z)), texture.w, numbers.x, numbers.y, colors[1].a, numbers.z, numbers.w),
    pixel, triangle_depths(triangle.record, mat2x4f(pixel.xxxx, pixel.yyyy)).x, position_and_derivatives(pixel, transpose(values)[2]),
    mat3x2f(values[0].xy, values[1].xy, values[2].xy), mat3x3f(unpack_normal(a.w), unpack_normal(b.w), unpack_normal(c.w)) * weights[0],
    colors[0] * scale, colors[1].rgb * scale,
  );
}

// In a view with blur: the texel of `layer_motion`, for the record at `address`.
fn triangle_motion(address: u32, pixel: vec2u) -> vec4f {
  if address == 0u {
    return no_motion();
  }
  let triangle = load_triangle(load_record(address));
  let position = centroid_in(triangle, pixel);
  let first = address + velocities_slot(triangle_flags(triangle.record));
  let words = heap_vector(first);
  let velocities = mat3x4f(unpack_halves(words.xy), unpack_halves(words.zw), unpack_halves(heap_vector(first + 1u).xy));
  return vec4f((velocities * barycentrics_at(triangle, position)[0]).xyz, triangle_depths(triangle.record, mat2x4f(position.xxxx, position.yyyy)).x);
}
