// Scatters the particles to their nodes, and predicts their first substep.
#import "sim/solvers/begin.wgsl"
#import "sim/solvers/cloth/nodes.wgsl"
#import "sim/solvers/cloth/pins.wgsl"
#writes predicted

const JITTER_SITE = 0xc107bu;
// As a fraction of the acceleration.
const JITTER = 0.01;

// Where there are more sheets than there is room for, the oldest fall apart.
fn has_room(id: u32) -> bool {
  return (emissions[instance_index].plan.first_id - 1u) / SHEET_NODES - id / SHEET_NODES < SHEETS;
}

// Breaks symmetry, so that a perfectly flat sheet or straight rope buckles.
fn with_jitter(force: Force, planar: bool) -> Force {
  let direction = random_direction_at(JITTER_SITE) * vec3f(1.0, 1.0, f32(!planar && ROWS > 1u));
  return Force(force.acceleration + direction * (JITTER * length(force.acceleration)), force.drag);
}

fn begin_particle(item: u32, p: Particle, force: Force) -> vec4u {
  let cloth = update_pin(p);
  let world_from_local = world_from_local_at(0.0);
  let local_pin = bitcast<vec3f>(solver_state.xyz) + cloth.pin_offset;
  let pin = select(local_pin, vec4f(local_pin, 1.0) * world_from_local, APPLIES_INSTANCE_TRANSFORM);
  let spacing = abs(grid_spacing(p)) * select(1.0, max_scale_of(world_from_local), APPLIES_INSTANCE_TRANSFORM);
  if !has_room(p.id) || !is_safe_to_square(select(abs(cloth.wind) + abs(cloth.drag), abs(pin), cloth.pinned) + spacing) {
    return vec4u();
  }
  reduce_max(SPACING_MAX, spacing[COLUMN_AXIS]);
  reduce_max(SPACING_MAX + 1u, spacing[ROW_AXIS]);
  reduce_max(STRETCH_MAX, max(cloth.stretch_stiffness, 0.0));
  reduce_max(BEND_MAX, max(cloth.bend_stiffness, 0.0));

  let node = node_index(instance_index, p.id);
  let substeps = cloth_settings.substeps;
  let velocity = select(p.velocity, (pin - p.position) * STEPS_PER_SECOND, cloth.pinned);
  predicted[node] = pack_xyzw(p.position + velocity * (STEP_SECONDS / f32(substeps)), substeps | select(0u, PINNED, cloth.pinned));
  cloth_nodes[node_plane_index(NODE_VELOCITY, node)] = pack_xyzw(velocity, NO_INDEX);
  cloth_nodes[node_plane_index(NODE_FORCE, node)] = select(pack_force(with_jitter(force, cloth.planar)), pack_xyzw(pin, 0u), cloth.pinned);
  cloth_nodes[node_plane_index(NODE_AIR, node)] = pack_force(Force(cloth.wind, max(cloth.drag, 0.0)));
  cloth_nodes[node_plane_index(NODE_ITEM, node)] = vec4u(item);
  return vec4u(1u);
}
