// Mesh particles. Their winding order means nothing, since files differ in it.
#import "lib/mesh_assets.wgsl"
#import "render/geometry/faces.wgsl"
#import "render/geometry/projection.wgsl"

// A mesh that occludes is drawn twice: back faces first, and then front faces over them.
const ITEM_TRIANGLES = MESH_VERTICES / 3u * select(1u, 2u, OCCLUDES);

// The shortest-arc rotation from the y axis to a unit vector.
fn tilt_towards(a: vec3f) -> mat3x3f {
  let horizontal = normalize_or(vec3f(a.x, 0.0, a.z), vec3f(0.0, 0.0, 1.0));
  let shift = horizontal * (a.y - 1.0) - vec3f(0.0, length(a.xz), 0.0);
  return mat3x3f(vec3f(1.0, 0.0, 0.0) + shift * horizontal.x, a, vec3f(0.0, 0.0, 1.0) + shift * horizontal.z);
}

fn orientation_of(spin: vec4f, attributes: RenderAttributes) -> mat3x3f {
  let orientation = matrix_of_quaternion(spin) * rotation_of(attributes.rotation);
  if FACING == AXIS {
    return tilt_towards(normalize_or(attributes.axis, vec3f(0.0, 1.0, 0.0))) * orientation;
  }
  return orientation;
}

fn world_offset(attributes: RenderAttributes, orientation: mat3x3f, local: vec3f) -> vec3f {
  return to_world(vec4f(orientation * (local * attributes.scale * attributes.size), 0.0));
}

// The outward normal, transformed by the scale's cofactor matrix. A mirroring scale would flip it, which is undone.
fn normal_of(attributes: RenderAttributes, orientation: mat3x3f, vertex: MeshVertex) -> vec3f {
  let is_mirrored = dot(vec3u(attributes.scale < vec3f()), vec3u(1u)) % 2u == 1u;
  let local_normal = vertex.normal * select(1.0, -1.0, is_mirrored != MESH_IS_INSIDE_OUT);
  let normal = normalize_or(orientation * (local_normal * attributes.scale.yzx * attributes.scale.zxy), local_normal);
  if LOCAL_SPACE {
    return transform_normal(table.rows[instance_index].instance.world_from_local_before, normal);
  }
  return normal;
}

// Back-face culling, for a mesh that is closed, has no holes cut in it, and shows its origin no back face. It must be
// wholly beyond the near plane. `a` is a corner of the triangle, from the centre.
fn is_hidden_face(attributes: RenderAttributes, center: vec3f, a: vec3f, face_normal: vec3f) -> bool {
  let radius = CLOSED_MESH_RADIUS * largest_of(abs(attributes.scale)) * attributes.size * world_scale();
  let is_whole = near_plane_distance(view.clip_from_world * vec4f(center - 2.0 * radius * view.forward, 1.0)) > 0.0;
  let height = dot(face_normal, a);
  return is_whole && abs(height) > 1e-4 * length(face_normal) * length(a) && height * dot(face_normal, to_camera(center + a)) < 0.0;
}

// With the file's colour at a vertex, and its triangle's texture.
fn with_mesh_colors(given: RenderAttributes, index: u32) -> RenderAttributes {
  var attributes = given;
  if has(ALL_FLAGS, VERTEX_COLORS) || HAS_MESH_TEXTURES {
    let words = asset_words(asset_words(MESH_ASSET).z + index / 3u);
    attributes.color *= color_of_rgba8(words[index % 3u]);
    attributes.layer = select(attributes.layer, words.w, HAS_MESH_TEXTURES);
  }
  return attributes;
}

fn vertex_at(item: u32, index: u32) -> Vertex {
  let p = interpolated_particle(item);
  if !p.alive {
    return Vertex();
  }
  let attributes = render_attributes_of(p);
  let spin = accumulated_spin(p, attributes);
  let orientation = orientation_of(spin, attributes);
  let center = to_world(vec4f(p.position, 1.0));
  if !all_finite(attributes) || attributes.size <= 0.0 || is_invisible(material_inputs_of(attributes)) {
    return Vertex();
  }
  let mesh_vertex = index % MESH_VERTICES;
  var motion = motion_at_rest(asset_words(MESH_ASSET));
  if MESH_IS_ANIMATED {
    motion = motion_of(asset_words(MESH_ASSET), attributes.animation_speed, attributes.animation_offset);
  }
  if OCCLUDES || CLOSED_MESH_RADIUS > 0.0 {
    let first = mesh_vertex - mesh_vertex % 3u;
    let corner = moving_vertex(motion, first).vertex;
    let a = world_offset(attributes, orientation, corner.position);
    let face_normal = cross(world_offset(attributes, orientation, moving_vertex(motion, first + 1u).vertex.position) - a,
      world_offset(attributes, orientation, moving_vertex(motion, first + 2u).vertex.position) - a);
    let is_front = (dot(face_normal, normal_of(attributes, orientation, corner)) < 0.0) == (dot(face_normal, to_camera(center + a)) < 0.0);
    if select(is_hidden_face(attributes, center, a, face_normal), is_front != (index >= MESH_VERTICES), OCCLUDES) {
      return Vertex();
    }
  }
  let moving = moving_vertex(motion, mesh_vertex);
  let vertex = moving.vertex;
  let offset = world_offset(attributes, orientation, vertex.position);
  var velocity = to_world(vec4f(p.velocity, 0.0));
  if MESH_IS_ANIMATED {
    velocity += world_offset(attributes, orientation, moving.velocity);
  }
  if view.shutter > 0.0 {
    // The chord of its spin, while the shutter is open.
    let earlier = orientation_of(spin_quaternion(spin, attributes.spin, -0.5 * view.shutter), attributes);
    let later = orientation_of(spin_quaternion(spin, attributes.spin, 0.5 * view.shutter), attributes);
    velocity += world_offset(attributes, later - earlier, vertex.position) / view.shutter;
  }
  return Vertex(true, center + offset, velocity, normal_of(attributes, orientation, vertex), vertex.uv,
    material_inputs_of(with_mesh_colors(attributes, mesh_vertex)));
}
