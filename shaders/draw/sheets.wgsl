// A surface through the particles of a grid: a quad for each that has all of the three after it.
#import "draw/faces.wgsl"
#import "lib/weave.wgsl"

@group(0) @binding(9) var<storage> weave: array<u32>;

// The share of the light on its far side that shines through.
const TRANSLUCENCY = 0.3;

// It is not `alive` if there is none.
fn node_beside(id: u32, across: vec2i) -> Particle {
  let wanted = moved_by(id, across);
  let filed = weave[node_index(instance_index, wanted)];
  if filed == 0u || !is_in_sheet(cell_of(id) + across) {
    return Particle();
  }
  var p = particle_shown(filed - 1u);
  p.alive = p.id == wanted;
  return p;
}

fn tangent_along(p: Particle, axis: vec2i) -> vec3f {
  let before = node_beside(p.id, -axis);
  let after = node_beside(p.id, axis);
  let way = select(p.position, after.position, after.alive) - select(p.position, before.position, before.alive);
  return normalize_or(to_world(vec4f(way, 0.0)), vec3f());
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let first = particle_shown(in_order(index / QUAD_VERTICES));
  if !first.alive || !node_beside(first.id, vec2i(1, 0)).alive || !node_beside(first.id, vec2i(0, 1)).alive || !node_beside(first.id, vec2i(1)).alive {
    return no_corner();
  }
  let across = vec2i(quad_corner(index));
  let beside = node_beside(first.id, across);
  let normal = cross(tangent_along(beside, vec2i(1, 0)), tangent_along(beside, vec2i(0, 1)));
  // Loaded last, so that its look reads its own `shape` and randomness.
  let p = node_beside(first.id, across);
  let look = look_of(p);
  let place = to_world(vec4f(p.position, 1.0));
  let share = vec2f(cell_of(p.id)) / vec2f(vec2u(COLUMNS, ROWS) - 1u);
  let uv = vec2f(share.x, select(share.y, 1.0 - share.y, handedness() > 0.0));
  var paint = Paint();
  if is_sound(look) {
    paint = paint_of(look);
  }
  return corner_with(place, paint, uv, normal);
}

fn color_of(corner: Corner) -> vec4f {
  let cosine = -dot(seen_normal(corner), view.light_direction);
  return painted_face(corner, hard_shade(max(cosine, -TRANSLUCENCY * cosine)));
}
