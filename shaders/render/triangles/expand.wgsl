// Expands a mesh's instances or a sheet's quads to records. An invocation sets up one triangle.
#import "render/geometry/expand.wgsl"
#import "render/geometry/faces.wgsl"
#import "render/geometry/no_splats.wgsl"
#import "render/shading/ranks.wgsl"
#import "render/triangles/record.wgsl"
#extern vertex_at ITEM_TRIANGLES

struct Primitive {
  is_visible: bool,
  flags: u32,
  bounds: ScreenBounds,
  view_depth: f32,
  item: u32,
  vertices: array<Vertex, 3>,
  edges: mat3x4f,
  depth_plane: vec3f,
}

// Of the slots that can be in use: a block of a small emitter is mostly empty.
fn slot_count() -> u32 {
  return block_list.args.count * draws[0].block_slots;
}

fn block_count() -> u32 {
  let blocks = (slot_count() * ITEM_TRIANGLES + BLOCK_SLOTS - 1u) / BLOCK_SLOTS;
  return min(blocks - min(blocks, list_limits.first_block), list_limits.blocks);
}

// In pixels. Within it, a float holds a snapped coordinate exactly.
const GUARD_BAND = 32768.0;
const SUBPIXELS = 256.0;

struct ScreenVertex {
  // In pixels and snapped, as hardware has it, if it is projected; and otherwise homogeneous.
  position: vec2f,
  w: f32,
  is_projected: bool,
}

fn screen_vertex(clip: vec4f) -> ScreenVertex {
  let homogeneous = homogeneous_pixel(clip, vec2f());
  let is_projected = all(abs(homogeneous.xy) < vec2f(GUARD_BAND * clip.w));
  return ScreenVertex(select(homogeneous.xy, round(homogeneous.xy / clip.w * SUBPIXELS) / SUBPIXELS, is_projected), clip.w, is_projected);
}

fn homogeneous_of(v: ScreenVertex) -> vec3f {
  return vec3f(v.position * select(1.0, v.w, v.is_projected), v.w);
}

// It is computed from the ends in a fixed order, so that the triangles on its two sides round alike.
fn edge_between(start: ScreenVertex, end: ScreenVertex) -> vec4f {
  let is_reversed = select(start.position.y > end.position.y, start.position.x > end.position.x, start.position.x != end.position.x);
  let direction = select(1.0, -1.0, is_reversed);
  if start.is_projected && end.is_projected {
    let along = (end.position - start.position) * (start.w * end.w);
    return vec4f(-along.y, along.x, select(start.position, end.position, is_reversed));
  }
  let a = homogeneous_of(start);
  let b = homogeneous_of(end);
  let line = cross(select(a, b, is_reversed), select(b, a, is_reversed));
  // The line at infinity becomes one that is far away.
  let normal = select(line.xy, vec2f(1e-12 * line.z, 0.0), all(abs(line.xy) < vec2f(1e-12 * abs(line.z))));
  return vec4f(normal * direction, normalize(normal) * (-line.z / length(normal)));
}

fn bounds_of_triangle(clip: mat3x4f, a: ScreenVertex, b: ScreenVertex, c: ScreenVertex) -> ScreenBounds {
  var bounds = ScreenBounds();
  if a.is_projected && b.is_projected && c.is_projected {
    let low = clamp(min(min(a.position, b.position), c.position), vec2f(), vec2f(view.size));
    let high = clamp(max(max(a.position, b.position), c.position), vec2f(), vec2f(view.size));
    bounds = ScreenBounds(0.5 * (low + high), 0.5 * (high - low), Slab());
  } else {
    bounds = bounds_of_polygon(mat4x4f(clip[0], clip[1], clip[2], clip[2]), vec3f(), vec3f());
  }
  // A pixel's MSAA samples are up to 3/8 from its centre.
  bounds.extents += select(0.0, select(0.01, 0.385, view.samples > 1u), all(bounds.extents > vec2f()));
  return bounds;
}

// It is exact for a triangle within 2 by 2 pixels, as most of a distant mesh's are.
fn may_cover_samples(edges: mat3x4f, bounds: ScreenBounds) -> bool {
  let footprint = footprint_of_box(bounds.origin, bounds.extents);
  let size = footprint.high - footprint.low;
  var covers = any(size > vec2u(2u));
  for (var i = 0u; i < size.x * size.y && !covers; i++) {
    let pixel = footprint.low + vec2u(i % size.x, i / size.x);
    // Peeling tests the centre.
    covers = any(is_inside(edges, sample_positions(pixel, view.samples))) || (!IS_OPAQUE && is_inside(edges, sample_positions(pixel, 1u)).x);
  }
  return covers;
}

fn primitive_of(block: u32, lane: u32) -> Primitive {
  var out = Primitive();
  let index = (list_limits.first_block + block) * BLOCK_SLOTS + lane;
  let slot = index / ITEM_TRIANGLES;
  if slot >= slot_count() {
    return out;
  }
  let block_slots = draws[0].block_slots;
  out.item = select(slot / block_slots * BLOCK_SLOTS + slot % block_slots, sorted_index(slot), OCCLUDES);
  var clip = mat3x4f();
  // One copy of the code, so that a vertex has the same bits in each of its triangles.
  for (var corner = 0u; corner < 3u; corner++) {
    let vertex = vertex_at(out.item, index % ITEM_TRIANGLES * 3u + corner);
    if !vertex.is_drawn {
      return out;
    }
    out.vertices = array(out.vertices[1], out.vertices[2], vertex);
    clip = mat3x4f(clip[1], clip[2], view.clip_from_world * vec4f(vertex.position, 1.0));
  }
  let a = screen_vertex(clip[0]);
  let b = screen_vertex(clip[1]);
  let c = screen_vertex(clip[2]);
  let edges = mat3x4f(edge_between(b, c), edge_between(c, a), edge_between(a, b));
  let volume = select(dot(edges[0].xy, a.position - edges[0].zw * a.w), edge_values(edges, a.position).x * a.w, a.is_projected);
  let inward = vec4f(vec2f(sign(volume)), 1.0, 1.0);
  out.edges = mat3x4f(edges[0] * inward, edges[1] * inward, edges[2] * inward);
  out.bounds = bounds_of_triangle(clip, a, b, c);

  let e = transpose(edges);
  let weights = mat3x3f(e[0], e[1], edge_values(edges, out.bounds.origin));
  out.depth_plane = plane_of_depth(clip[1], clip[2], clip[0], mat3x3f(weights[0].yzx, weights[1].yzx, weights[2].yzx) * (1.0 / volume));
  out.flags = ALL_FLAGS;
  out.is_visible = volume != 0.0 && is_finite(sum_of(out.depth_plane)) && is_on_screen(out.bounds) && may_cover_samples(out.edges, out.bounds);
  return out;
}

fn write_vertex(address: u32, vertex: Vertex) {
  let distance = dot(vertex.position - view.eye.xyz * view.eye.w, view.forward);
  write_words(address, vec4u(bitcast<vec3u>(vec3f(vertex.uv, distance)), pack_normal(vertex.normal)));
}

fn largest_color(vertex: Vertex) -> f32 {
  let colors = vertex_colors(vertex.material);
  return max(largest_of(max(colors[0].rgb, colors[1].rgb)), colors[0].a);
}

fn write_colors(address: u32, vertex: Vertex, header: u32, occlusion: f32) {
  let colors = vertex_colors(vertex.material) * (1.0 / color_scale(header));
  let limit = vec4f(MAX_HALF_FLOAT);
  write_words(address, vec4u(pack_halves(clamp(colors[0], vec4f(), limit)), pack_halves(clamp(vec4f(colors[1].rgb, occlusion), vec4f(), limit))));
}

fn write_primitive(address: u32, triangle: Primitive) {
  let v = triangle.vertices;
  let p = interpolated_particle(triangle.item);
  var attributes = render_attributes_of(p);
  if HAS_MESH_TEXTURES {
    attributes.layer = v[0].material.frame;
  }
  let material = face_material_of(attributes);
  let params = draw_params();
  let header = header_for(0u, min(max(max(largest_color(v[0]), largest_color(v[1])), largest_color(v[2])), MAX_HALF_FLOAT));
  write_vector(address, vec4f(triangle.bounds.origin, triangle.depth_plane.zx));
  write_words(address + 1u, vec4u(bitcast<u32>(triangle.depth_plane.y), packed_ranks(params), header, pack_extents(triangle.bounds.extents)));
  write_vector(address + EDGES_SLOT, triangle.edges[0]);
  write_vector(address + EDGES_SLOT + 1u, triangle.edges[1]);
  write_vector(address + EDGES_SLOT + 2u, triangle.edges[2]);
  write_vertex(address + VERTICES_SLOT, v[0]);
  write_vertex(address + VERTICES_SLOT + 1u, v[1]);
  write_vertex(address + VERTICES_SLOT + 2u, v[2]);
  write_words(address + MATERIAL_SLOT, vec4u(material.flags, material.id, params.first_constant, params.first_material_rect));
  write_words(address + MATERIAL_SLOT + 1u, vec4u(material.frames.rects, bitcast<u32>(material.frames.blend), material.options));
  write_vector(address + MATERIAL_SLOT + 2u, vec4f(material.threshold, material.coverage, material.scattering_or_distortion, material.shadow_bias));
  write_colors(address + COLORS_SLOT, v[0], header, material.occlusion);
  if has(ALL_FLAGS, VERTEX_COLORS) {
    write_colors(address + COLORS_SLOT + 1u, v[1], header, material.occlusion);
    write_colors(address + COLORS_SLOT + 2u, v[2], header, material.occlusion);
  }
  if view.is_blurred != 0u {
    write_words(address + velocities_slot(ALL_FLAGS), vec4u(pack_velocity(v[0].velocity), pack_velocity(v[1].velocity)));
    write_words(address + velocities_slot(ALL_FLAGS) + 1u, pack_velocity(v[2].velocity).xyxy);
  }
  var varyings = material_varyings(p);
  for (var i = 0u; i < VARYING_VECTORS; i++) {
    write_vector(address + varyings_slot(ALL_FLAGS) + i, varyings[i]);
  }
}
