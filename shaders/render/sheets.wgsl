// A surface through the particles of a grid: a quad for each that has all of the three after it.
#import "lib/grid_topology.wgsl"
#import "render/faces.wgsl"

@binding(auto) var<storage> sheet_nodes: array<u32>;

// The share of the light on its far side that shines through.
const TRANSLUCENCY = 0.3;

// It is not `alive` if there is none.
fn node_beside(id: u32, across: vec2i) -> Particle {
  let wanted = moved_by(id, across);
  let filed = sheet_nodes[node_index(instance_index, wanted)];
  if filed == 0u || !is_in_sheet(cell_of(id) + across) {
    return Particle();
  }
  var p = interpolated_particle(filed - 1u);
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
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let first = interpolated_particle(in_order(index / QUAD_VERTICES));
  if !first.alive || !node_beside(first.id, vec2i(1, 0)).alive || !node_beside(first.id, vec2i(0, 1)).alive || !node_beside(first.id, vec2i(1)).alive {
    return culled_vertex();
  }
  let across = vec2i(quad_corner(index));
  let beside = node_beside(first.id, across);
  let normal = cross(tangent_along(beside, vec2i(1, 0)), tangent_along(beside, vec2i(0, 1)));
  // Loaded last, so that its look reads its own `shape` and randomness.
  let p = node_beside(first.id, across);
  let attributes = render_attributes_of(p);
  let place = to_world(vec4f(p.position, 1.0));
  let share = vec2f(cell_of(p.id)) / vec2f(vec2u(COLUMNS, ROWS) - 1u);
  let uv = vec2f(share.x, select(share.y, 1.0 - share.y, handedness() > 0.0));
  var material = MaterialInputs();
  if all_finite(attributes) {
    material = material_inputs_of(attributes);
  }
  return make_vertex(place, material, uv, normal);
}

fn color_of(corner: VertexOutput) -> vec4f {
  let cosine = -dot(seen_normal(corner), view.light_direction);
  return shade_face(corner, lambert(max(cosine, -TRANSLUCENCY * cosine)));
}
