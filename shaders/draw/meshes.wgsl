// An instance of a mesh for each particle. Both sides of a face are drawn, since files differ in how they wind them.
#import "lib/assets.wgsl"
#import "draw/faces.wgsl"

@group(0) @binding(9) var assets: texture_2d<u32>;

// The least turn that takes the y axis to a unit vector.
fn tilt_towards(a: vec3f) -> mat3x3f {
  let level = normalize_or(vec3f(a.x, 0.0, a.z), vec3f(0.0, 0.0, 1.0));
  let shift = level * (a.y - 1.0) - vec3f(0.0, length(a.xz), 0.0);
  return mat3x3f(vec3f(1.0, 0.0, 0.0) + shift * level.x, a, vec3f(0.0, 0.0, 1.0) + shift * level.z);
}

fn turn_of(p: Particle, look: Look) -> mat3x3f {
  let turn = matrix_of_quaternion(spin_so_far(p, look)) * rotation_of(look.rotation);
  if FACING == AXIS {
    return tilt_towards(normalize_or(look.axis, vec3f(0.0, 1.0, 0.0))) * turn;
  }
  return turn;
}

fn place_of(p: Particle, look: Look, turn: mat3x3f, index: u32) -> vec3f {
  return to_world(vec4f(p.position + turn * (vertex_of(MESH, index).position * look.scale * look.size), 1.0));
}

// It points out of the mesh. The cofactors of a scale that mirrors would turn it inward.
fn normal_of(look: Look, turn: mat3x3f, index: u32) -> vec3f {
  let is_mirrored = dot(vec3u(look.scale < vec3f()), vec3u(1u)) % 2u == 1u;
  let own = vertex_of(MESH, index).normal * select(1.0, -1.0, is_mirrored != MESH_IS_INSIDE_OUT);
  let normal = normalize_or(turn * (own * look.scale.yzx * look.scale.zxy), own);
  if LOCAL_SPACE {
    return normal_through(table.rows[instance_index].instance.world_from_local_before, normal);
  }
  return normal;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
  let p = particle_shown(in_order(instance));
  if !p.alive {
    return no_corner();
  }
  let look = look_of(p);
  let paint = paint_of(look);
  let turn = turn_of(p, look);
  if !is_sound(look) || look.size <= 0.0 || is_blank(paint) {
    return no_corner();
  }
  let own = index % MESH_VERTICES;
  if IS_SORTED {
    // The mesh comes twice: first the faces that look away, and then the others over them.
    let first = own - own % 3u;
    let a = place_of(p, look, turn, first);
    let face = cross(place_of(p, look, turn, first + 1u) - a, place_of(p, look, turn, first + 2u) - a);
    if ((dot(face, normal_of(look, turn, first)) < 0.0) == (dot(face, to_camera(a)) < 0.0)) != (index >= MESH_VERTICES) {
      return no_corner();
    }
  }
  return corner_with(place_of(p, look, turn, own), paint, vertex_of(MESH, own).uv, normal_of(look, turn, own));
}

fn color_of(corner: Corner) -> vec4f {
  return painted_face(corner, hard_shade(-dot(seen_normal(corner), view.light_direction)));
}
