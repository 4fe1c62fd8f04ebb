// Mesh particles, by instancing. There is no back-face culling, since files differ in winding order.
#import "lib/assets.wgsl"
#import "render/geometry/faces.wgsl"

// The shortest-arc rotation from the y axis to a unit vector.
fn tilt_towards(a: vec3f) -> mat3x3f {
  let horizontal = normalize_or(vec3f(a.x, 0.0, a.z), vec3f(0.0, 0.0, 1.0));
  let shift = horizontal * (a.y - 1.0) - vec3f(0.0, length(a.xz), 0.0);
  return mat3x3f(vec3f(1.0, 0.0, 0.0) + shift * horizontal.x, a, vec3f(0.0, 0.0, 1.0) + shift * horizontal.z);
}

fn orientation_of(p: Particle, attributes: RenderAttributes) -> mat3x3f {
  let orientation = matrix_of_quaternion(accumulated_spin(p, attributes)) * rotation_of(attributes.rotation);
  if FACING == AXIS {
    return tilt_towards(normalize_or(attributes.axis, vec3f(0.0, 1.0, 0.0))) * orientation;
  }
  return orientation;
}

fn world_position(p: Particle, attributes: RenderAttributes, orientation: mat3x3f, index: u32) -> vec3f {
  let offset = orientation * (vertex_of(MESH_ASSET, index).position * attributes.scale * attributes.size);
  return to_world(vec4f(p.position, 1.0)) + to_world(vec4f(offset, 0.0));
}

// The outward normal, transformed by the scale's cofactor matrix. A mirroring scale would flip it, which is undone.
fn normal_of(attributes: RenderAttributes, orientation: mat3x3f, index: u32) -> vec3f {
  let is_mirrored = dot(vec3u(attributes.scale < vec3f()), vec3u(1u)) % 2u == 1u;
  let local_normal = vertex_of(MESH_ASSET, index).normal * select(1.0, -1.0, is_mirrored != MESH_IS_INSIDE_OUT);
  let normal = normalize_or(orientation * (local_normal * attributes.scale.yzx * attributes.scale.zxy), local_normal);
  if LOCAL_SPACE {
    return transform_normal(table.rows[instance_index].instance.world_from_local_before, normal);
  }
  return normal;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> VertexOutput {
  let item = sorted_index(instance);
  let p = interpolated_particle(item);
  if !p.alive {
    return culled_vertex();
  }
  let attributes = render_attributes_of(p);
  let material = material_inputs_of(attributes);
  let orientation = orientation_of(p, attributes);
  if !all_finite(attributes) || attributes.size <= 0.0 || is_invisible(material) {
    return culled_vertex();
  }
  let mesh_vertex = index % MESH_VERTICES;
  if OCCLUDES {
    // The mesh is drawn twice: back faces first, and then front faces over them.
    let first = mesh_vertex - mesh_vertex % 3u;
    let a = world_position(p, attributes, orientation, first);
    let face_normal = cross(world_position(p, attributes, orientation, first + 1u) - a, world_position(p, attributes, orientation, first + 2u) - a);
    if ((dot(face_normal, normal_of(attributes, orientation, first)) < 0.0) == (dot(face_normal, to_camera(a)) < 0.0)) != (index >= MESH_VERTICES) {
      return culled_vertex();
    }
  }
  return make_vertex(item, world_position(p, attributes, orientation, mesh_vertex), material, vertex_of(MESH_ASSET, mesh_vertex).uv, normal_of(attributes, orientation, mesh_vertex));
}
