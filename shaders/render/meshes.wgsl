// An instance of a mesh for each particle. Both sides of a face are drawn, since files differ in how they wind them.
#import "lib/assets.wgsl"
#import "render/faces.wgsl"

// The least turn that takes the y axis to a unit vector.
fn tilt_towards(a: vec3f) -> mat3x3f {
  let level = normalize_or(vec3f(a.x, 0.0, a.z), vec3f(0.0, 0.0, 1.0));
  let shift = level * (a.y - 1.0) - vec3f(0.0, length(a.xz), 0.0);
  return mat3x3f(vec3f(1.0, 0.0, 0.0) + shift * level.x, a, vec3f(0.0, 0.0, 1.0) + shift * level.z);
}

fn turn_of(p: Particle, attributes: RenderAttributes) -> mat3x3f {
  let turn = matrix_of_quaternion(spin_so_far(p, attributes)) * rotation_of(attributes.rotation);
  if FACING == AXIS {
    return tilt_towards(normalize_or(attributes.axis, vec3f(0.0, 1.0, 0.0))) * turn;
  }
  return turn;
}

fn place_of(p: Particle, attributes: RenderAttributes, turn: mat3x3f, index: u32) -> vec3f {
  return to_world(vec4f(p.position + turn * (vertex_of(MESH_ASSET, index).position * attributes.scale * attributes.size), 1.0));
}

// It points out of the mesh. The cofactors of a scale that mirrors would turn it inward.
fn normal_of(attributes: RenderAttributes, turn: mat3x3f, index: u32) -> vec3f {
  let is_mirrored = dot(vec3u(attributes.scale < vec3f()), vec3u(1u)) % 2u == 1u;
  let own = vertex_of(MESH_ASSET, index).normal * select(1.0, -1.0, is_mirrored != MESH_IS_INSIDE_OUT);
  let normal = normalize_or(turn * (own * attributes.scale.yzx * attributes.scale.zxy), own);
  if LOCAL_SPACE {
    return normal_through(table.rows[instance_index].instance.world_from_local_before, normal);
  }
  return normal;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> VertexOutput {
  let p = interpolated_particle(in_order(instance));
  if !p.alive {
    return culled_vertex();
  }
  let attributes = render_attributes_of(p);
  let material = material_inputs_of(attributes);
  let turn = turn_of(p, attributes);
  if !all_finite(attributes) || attributes.size <= 0.0 || is_blank(material) {
    return culled_vertex();
  }
  let own = index % MESH_VERTICES;
  if IS_SORTED {
    // The mesh comes twice: first the faces that look away, and then the others over them.
    let first = own - own % 3u;
    let a = place_of(p, attributes, turn, first);
    let face = cross(place_of(p, attributes, turn, first + 1u) - a, place_of(p, attributes, turn, first + 2u) - a);
    if ((dot(face, normal_of(attributes, turn, first)) < 0.0) == (dot(face, to_camera(a)) < 0.0)) != (index >= MESH_VERTICES) {
      return culled_vertex();
    }
  }
  return make_vertex(place_of(p, attributes, turn, own), material, vertex_of(MESH_ASSET, own).uv, normal_of(attributes, turn, own));
}

fn color_of(corner: VertexOutput) -> vec4f {
  return shade_face(corner, lambert(-dot(seen_normal(corner), view.light_direction)));
}
