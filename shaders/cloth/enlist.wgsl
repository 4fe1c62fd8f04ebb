// For crowd/enlist.wgsl.
#import "crowd/solved.wgsl"
#import "cloth/nodes.wgsl"
#import "cloth/pins.wgsl"

@group(0) @binding(11) var<storage, read_write> nodes: array<vec4u>;
@group(0) @binding(12) var<storage, read_write> places: array<vec4u>;

const UNEVEN_SITE = 0xc107bu;

// Where there are more sheets than there is room for, the oldest fall apart.
fn has_room(id: u32) -> bool {
  return (emissions[instance_index].plan.first_id - 1u) / SHEET_NODES - id / SHEET_NODES < SHEETS;
}

// Cloth that is perfectly flat would stand on its edge for ever, and a rope on its end.
fn uneven(force: Force, planar: bool) -> Force {
  let way = random_direction_at(UNEVEN_SITE) * vec3f(1.0, 1.0, f32(!planar && ROWS > 1u));
  return Force(force.acceleration + way * (0.01 * length(force.acceleration)), force.drag);
}

fn enlist(item: u32, p: Particle, force: Force) -> bool {
  let cloth = settle_pin(p);
  let world_from_local = world_from_local_at(0.0);
  let local_pin = as_node.anchor + cloth.pin_offset;
  let pin = select(local_pin, vec4f(local_pin, 1.0) * world_from_local, IS_PLACED);
  let spacing = abs(grid_spacing(p)) * select(1.0, longest_axis_of(world_from_local), IS_PLACED);
  if !has_room(p.id) || !is_moderate(select(abs(cloth.wind) + abs(cloth.drag), abs(pin), cloth.pinned) + spacing) {
    return false;
  }
  raise(SPACING_PEAK, spacing[COLUMN_AXIS]);
  raise(SPACING_PEAK + 1u, spacing[ROW_AXIS]);
  raise(STRETCH_PEAK, max(cloth.stretch_stiffness, 0.0));
  raise(BEND_PEAK, max(cloth.bend_stiffness, 0.0));

  let node = node_index(instance_index, p.id);
  let substeps = cloth_substeps(p);
  let velocity = select(p.velocity, (pin - p.position) * STEPS_PER_SECOND, cloth.pinned);
  places[node] = tagged(p.position + velocity * (STEP_SECONDS / f32(substeps)), substeps | select(0u, PINNED, cloth.pinned));
  nodes[in_node_plane(NODE_MOTION, node)] = tagged(velocity, NOBODY);
  nodes[in_node_plane(NODE_FORCE, node)] = select(packed_force(uneven(force, cloth.planar)), tagged(pin, 0u), cloth.pinned);
  nodes[in_node_plane(NODE_AIR, node)] = packed_force(Force(cloth.wind, max(cloth.drag, 0.0)));
  nodes[in_node_plane(NODE_ITEM, node)] = vec4u(item);
  return true;
}
