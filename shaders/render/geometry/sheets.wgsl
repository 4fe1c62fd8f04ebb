// A surface through the particles of a grid: a quad for each particle whose +x, +y and diagonal neighbours are alive.
#import "lib/grid_topology.wgsl"
#import "lib/indirect.wgsl"
#import "render/geometry/faces.wgsl"

@binding(auto) var<storage> sheet_nodes: array<u32>;

const ITEM_TRIANGLES = 2u;

// The grid neighbour at `offset`, which is not `alive` if there is none.
fn grid_neighbour(id: u32, offset: vec2i) -> Particle {
  let neighbour_id = offset_node(id, offset);
  let entry = sheet_nodes[node_index(instance_index, neighbour_id)];
  if entry == 0u || !is_in_sheet(cell_of(id) + offset) {
    return Particle();
  }
  var p = interpolated_particle(entry - 1u);
  p.alive = p.id == neighbour_id;
  return p;
}

fn tangent_along(p: Particle, axis: vec2i) -> vec3f {
  let before = grid_neighbour(p.id, -axis);
  let after = grid_neighbour(p.id, axis);
  let tangent = select(p.position, after.position, after.alive) - select(p.position, before.position, before.alive);
  return normalize_or(to_world(vec4f(tangent, 0.0)), vec3f());
}

fn vertex_at(item: u32, index: u32) -> Vertex {
  let first = interpolated_particle(item);
  let is_drawn = first.alive && is_in_drawn_range(to_world(vec4f(first.position, 1.0)));
  if !is_drawn || !grid_neighbour(first.id, vec2i(1, 0)).alive || !grid_neighbour(first.id, vec2i(0, 1)).alive || !grid_neighbour(first.id, vec2i(1)).alive {
    return Vertex();
  }
  let offset = vec2i(quad_corner(index));
  let corner_particle = grid_neighbour(first.id, offset);
  let normal = cross(tangent_along(corner_particle, vec2i(1, 0)), tangent_along(corner_particle, vec2i(0, 1)));
  // Loaded last, so that its render attributes read its own `shape` and random numbers.
  let p = grid_neighbour(first.id, offset);
  let attributes = render_attributes_of(p);
  let position = to_world(vec4f(p.position, 1.0));
  let grid_uv = vec2f(cell_of(p.id)) / vec2f(vec2u(COLUMNS, ROWS) - 1u);
  let uv = vec2f(grid_uv.x, select(grid_uv.y, 1.0 - grid_uv.y, handedness() > 0.0));
  var material = MaterialInputs();
  if all_finite(attributes) {
    material = material_inputs_of(attributes);
  }
  return Vertex(true, position, to_world(vec4f(p.velocity, 0.0)), normal, uv, material);
}
