// XPBD in small steps, with one iteration each: Macklin et al., "Small Steps in Physics Simulation", 2019. The
// iteration is Jacobi's, so that a substep is one kernel. A constraint's gain is 1 / (2 + compliance / h²) there, and the
// compliance is reduced here by the 2 h² that stopping after one iteration adds. So stiffness does not depend on h.
#import "sim/solvers/cloth/nodes.wgsl"
#import "sim/solvers/substep.wgsl"

@binding(auto) var<storage, read_write> next_predicted: array<vec4u>;

// As in woven fabric, shear is free up to this strain, and is then resisted with a fraction of the stretch stiffness.
const SHEAR_SLACK = 0.02;
const SHEAR_STIFFNESS = 0.2;
// Times the spacing to the fourth. It suppresses folds as fine as the grid, whatever the stiffness asked for.
const MIN_BEND_STIFFNESS = 1500.0;
// A tether lets a node go this many times its rest distance from the pin.
const TETHER_SLACK = 1.01;
// Of the drag across a face, the fraction that acts along it.
const SKIN_DRAG = 0.05;

var<private> node: u32;
var<private> node_position: vec3f;

// The offset to another node, with w = 1; or zeros if there is none.
fn offset_to(across: vec2i) -> vec4f {
  if !is_in_sheet(cell_of(node) + across) {
    return vec4f();
  }
  let other = predicted[offset_node(node, across)];
  return select(vec4f(), vec4f(unpack_xyz(other) - node_position, 1.0), other.w != 0u);
}

// A constraint under high strain is stiff sideways too, so its correction is limited to this line to stay stable.
const CORRECTION_LIMIT_AT_REST = 0.025;
const CORRECTION_LIMIT_SLOPE = 0.11;

fn distance_constraint(to: vec4f, rest: f32, slack: f32, gain: f32) -> vec3f {
  let distance = length(to.xyz);
  let stretch = distance - clamp(distance, rest * (1.0 - slack), rest * (1.0 + slack));
  return to.xyz * (min(gain * stretch, CORRECTION_LIMIT_AT_REST * rest + CORRECTION_LIMIT_SLOPE * abs(stretch)) / max(distance, 1e-18));
}

struct AxisCorrection {
  correction: vec3f,
  tangent: vec3f,
}

// The two stretch constraints along one axis, and the three bending constraints that the node is part of.
fn solve_axis(axis: vec2i, rest: f32, stretch_gain: f32, bend_gain: f32) -> AxisCorrection {
  let before = offset_to(-axis);
  let after = offset_to(axis);
  let far_before = offset_to(-2 * axis);
  let far_after = offset_to(2 * axis);
  let bends = 2.0 * (before.xyz + after.xyz) * (before.w * after.w)
    + (2.0 * before.xyz - far_before.xyz) * (before.w * far_before.w)
    + (2.0 * after.xyz - far_after.xyz) * (after.w * far_after.w);
  return AxisCorrection(distance_constraint(before, rest, 0.0, stretch_gain) + distance_constraint(after, rest, 0.0, stretch_gain) + bends * bend_gain, after.xyz - before.xyz);
}

fn solve_shear(rest: f32, gain: f32) -> vec3f {
  return distance_constraint(offset_to(vec2i(-1, -1)), rest, SHEAR_SLACK, gain) + distance_constraint(offset_to(vec2i(1, -1)), rest, SHEAR_SLACK, gain)
    + distance_constraint(offset_to(vec2i(-1, 1)), rest, SHEAR_SLACK, gain) + distance_constraint(offset_to(vec2i(1, 1)), rest, SHEAR_SLACK, gain);
}

// Kim, Chentanez and Müller, "Long Range Attachments", 2012.
fn tether(position: vec3f, pin: u32, spacing: vec2f) -> vec3f {
  if pin == NO_INDEX {
    return vec3f();
  }
  let to = unpack_xyz(predicted[node - node % SHEET_NODES + pin]) - position;
  let rest = length(vec2f(cell_of(pin) - cell_of(node)) * spacing);
  return to * max(1.0 - TETHER_SLACK * rest / max(length(to), 1e-18), 0.0);
}

// The component of a velocity that aerodynamic drag acts on.
fn dragged_component(v: vec3f, row: vec3f, column: vec3f) -> vec3f {
  let normal = normalize_or(cross(normalize_or(row, vec3f()), normalize_or(column, vec3f())), vec3f());
  let tangent = normalize_or(row, vec3f());
  return mix(select(normal * dot(v, normal), v - tangent * dot(v, tangent), ROWS == 1u), v, SKIN_DRAG);
}

fn solve_free_node(velocity: vec3f, pin: u32) -> Motion {
  let spacing = max(vec2f(maximum(instance_index, SPACING_MAX), maximum(instance_index, SPACING_MAX + 1u)), vec2f(1e-9));
  let stretch_stiffness = maximum(instance_index, STRETCH_MAX);
  let per_area = dt * dt / (spacing * spacing);
  let wanted_stretch = min(stretch_stiffness, 1e20) * min(per_area, vec2f(1e10));
  let wanted_bend = min(maximum(instance_index, BEND_MAX), 1e20) * min(per_area / (spacing * spacing), vec2f(1e10));
  let is_stretch_limited = any(wanted_stretch > vec2f(1.001 * MAX_STRETCH_GAIN));
  if (is_stretch_limited && stretch_stiffness < LARGE_FLOAT) || any(wanted_bend > vec2f(1.001 * MAX_BEND_GAIN)) {
    set_warning(instance_index, STIFFNESS_LIMITED);
  }
  let stretch_gain = min(wanted_stretch, vec2f(MAX_STRETCH_GAIN));
  let bend_gain = min(max(wanted_bend, vec2f(select(MIN_BEND_STIFFNESS * dt * dt, 0.0, ROWS == 1u))), vec2f(MAX_BEND_GAIN));

  let row = solve_axis(vec2i(1, 0), spacing.x, stretch_gain.x, bend_gain.x);
  let column = solve_axis(vec2i(0, 1), spacing.y, stretch_gain.y, bend_gain.y);
  let correction = row.correction + column.correction + solve_shear(length(spacing), SHEAR_STIFFNESS * min(stretch_gain.x, stretch_gain.y));
  let force = unpack_force(cloth_nodes[node_plane_index(NODE_FORCE, node)]);
  let air = unpack_force(cloth_nodes[node_plane_index(NODE_AIR, node)]);
  var v = velocity_after(velocity, force, dt) + correction / dt;
  v += dragged_component(air.acceleration - v, row.tangent, column.tangent) * (air.drag * dt / (1.0 + air.drag * dt));
  v += tether(node_position + (v - velocity) * dt, select(NO_INDEX, pin, is_stretch_limited), spacing) / dt;
  let item = cloth_nodes[node_plane_index(NODE_ITEM, node)].x;
  return collided(item, node_position - velocity * dt, Motion(node_position + (v - velocity) * dt, v), force.acceleration);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  node = id.x;
  if node >= active_layout.instances * INSTANCE_NODES {
    return;
  }
  let prediction = predicted[node];
  if prediction.w == 0u {
    next_predicted[node] = vec4u();
    return;
  }
  node_position = unpack_xyz(prediction);
  let after = (prediction.w & ~PINNED) - 1u;
  enter_instance(node / INSTANCE_NODES);
  enter_substep(STEP_SECONDS / f32(cloth_settings.substeps), after);

  let velocity_and_pin = cloth_nodes[node_plane_index(NODE_VELOCITY, node)];
  var motion = Motion(node_position, unpack_xyz(velocity_and_pin));
  if prediction.w >= PINNED {
    motion.position = unpack_xyz(cloth_nodes[node_plane_index(NODE_FORCE, node)]) - motion.velocity * (dt * f32(after));
  } else {
    motion = solve_free_node(motion.velocity, velocity_and_pin.w);
  }
  next_predicted[node] = pack_xyzw(motion.position + motion.velocity * dt, prediction.w - 1u);
  cloth_nodes[node_plane_index(NODE_VELOCITY, node)] = pack_xyzw(motion.velocity, velocity_and_pin.w);
  if after == 0u {
    write_back(cloth_nodes[node_plane_index(NODE_ITEM, node)].x, motion);
  }
}
