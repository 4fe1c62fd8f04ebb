// XPBD in small steps, with one iteration each: Macklin et al., "Small Steps in Physics Simulation", 2019. The
// iteration is Jacobi's, so that a substep is one kernel. A link's gain is 1 / (2 + compliance / h²) there, and the
// compliance is lessened here by the 2 h² that stopping after one iteration adds. So stiffness does not depend on h.
#import "crowd/solved.wgsl"
#import "cloth/nodes.wgsl"

@group(0) @binding(10) var<storage, read_write> nodes: array<vec4u>;
@group(0) @binding(11) var<storage> places: array<vec4u>;
@group(0) @binding(12) var<storage, read_write> next_places: array<vec4u>;

// As in a weave, the diagonals give freely at first, and then hold with a share of the threads' stiffness.
const SHEAR_PLAY = 0.02;
const SHEAR_SHARE = 0.2;
// A sheet resists folds as fine as its grid, whatever its own stiffness: this times the spacing to the fourth.
const LEAST_BEND = 1500.0;
const TETHER_PLAY = 1.01;
// Of the drag across a face, the share that acts along it.
const SKIN_DRAG = 0.05;

var<private> node: u32;
var<private> here: vec3f;

// The way to another node, with w = 1; or zeros if there is none.
fn reach_to(across: vec2i) -> vec4f {
  if !is_in_sheet(cell_of(node) + across) {
    return vec4f();
  }
  let other = places[moved_by(node, across)];
  return select(vec4f(), vec4f(xyz_of(other) - here, 1.0), other.w != 0u);
}

// A link that is stretched far stiffens sideways too, so there it must pull less steeply to stay stable.
fn link(to: vec4f, rest: f32, play: f32, gain: f32) -> vec3f {
  let span = length(to.xyz);
  let stretch = span - clamp(span, rest * (1.0 - play), rest * (1.0 + play));
  return to.xyz * (min(gain * stretch, 0.025 * rest + 0.11 * abs(stretch)) / max(span, 1e-18));
}

struct Thread {
  correction: vec3f,
  tangent: vec3f,
}

// The links along one axis, and the three bends that the node is part of.
fn thread_along(axis: vec2i, rest: f32, stretch_gain: f32, bend_gain: f32) -> Thread {
  let before = reach_to(-axis);
  let after = reach_to(axis);
  let far_before = reach_to(-2 * axis);
  let far_after = reach_to(2 * axis);
  let bends = 2.0 * (before.xyz + after.xyz) * (before.w * after.w)
    + (2.0 * before.xyz - far_before.xyz) * (before.w * far_before.w)
    + (2.0 * after.xyz - far_after.xyz) * (after.w * far_after.w);
  return Thread(link(before, rest, 0.0, stretch_gain) + link(after, rest, 0.0, stretch_gain) + bends * bend_gain, after.xyz - before.xyz);
}

fn shear(rest: f32, gain: f32) -> vec3f {
  return link(reach_to(vec2i(-1, -1)), rest, SHEAR_PLAY, gain) + link(reach_to(vec2i(1, -1)), rest, SHEAR_PLAY, gain)
    + link(reach_to(vec2i(-1, 1)), rest, SHEAR_PLAY, gain) + link(reach_to(vec2i(1, 1)), rest, SHEAR_PLAY, gain);
}

// Kim, Chentanez and Müller, "Long Range Attachments", 2012.
fn tether(position: vec3f, pin: u32, spacing: vec2f) -> vec3f {
  if pin == NOBODY {
    return vec3f();
  }
  let to = xyz_of(places[node - node % SHEET_NODES + pin]) - position;
  let rest = length(vec2f(cell_of(pin) - cell_of(node)) * spacing);
  return to * max(1.0 - TETHER_PLAY * rest / max(length(to), 1e-18), 0.0);
}

// The part of a velocity that the air resists.
fn broadside(v: vec3f, row: vec3f, column: vec3f) -> vec3f {
  let normal = normalize_or(cross(normalize_or(row, vec3f()), normalize_or(column, vec3f())), vec3f());
  let tangent = normalize_or(row, vec3f());
  return mix(select(normal * dot(v, normal), v - tangent * dot(v, tangent), ROWS == 1u), v, SKIN_DRAG);
}

fn free_motion(velocity: vec3f, pin: u32) -> Motion {
  let spacing = max(vec2f(peak(instance_index, SPACING_PEAK), peak(instance_index, SPACING_PEAK + 1u)), vec2f(1e-9));
  let stretch_stiffness = peak(instance_index, STRETCH_PEAK);
  let per_area = dt * dt / (spacing * spacing);
  let asked_stretch = min(stretch_stiffness, 1e20) * min(per_area, vec2f(1e10));
  let asked_bend = min(peak(instance_index, BEND_PEAK), 1e20) * min(per_area / (spacing * spacing), vec2f(1e10));
  let is_beyond_reach = any(asked_stretch > vec2f(1.001 * MOST_STRETCH_GAIN));
  if (is_beyond_reach && stretch_stiffness < FOREVER) || any(asked_bend > vec2f(1.001 * MOST_BEND_GAIN)) {
    concede(instance_index, SOFTENED);
  }
  let stretch_gain = min(asked_stretch, vec2f(MOST_STRETCH_GAIN));
  let bend_gain = min(max(asked_bend, vec2f(select(LEAST_BEND * dt * dt, 0.0, ROWS == 1u))), vec2f(MOST_BEND_GAIN));

  let row = thread_along(vec2i(1, 0), spacing.x, stretch_gain.x, bend_gain.x);
  let column = thread_along(vec2i(0, 1), spacing.y, stretch_gain.y, bend_gain.y);
  let correction = row.correction + column.correction + shear(length(spacing), SHEAR_SHARE * min(stretch_gain.x, stretch_gain.y));
  let force = force_in(nodes[in_node_plane(NODE_FORCE, node)]);
  let air = force_in(nodes[in_node_plane(NODE_AIR, node)]);
  var v = velocity_after(velocity, force, dt) + correction / dt;
  v += broadside(air.acceleration - v, row.tangent, column.tangent) * (air.drag * dt / (1.0 + air.drag * dt));
  v += tether(here + (v - velocity) * dt, select(NOBODY, pin, is_beyond_reach), spacing) / dt;
  let item = nodes[in_node_plane(NODE_ITEM, node)].x;
  return collided(item, here - velocity * dt, Motion(here + (v - velocity) * dt, v), force.acceleration);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  node = id.x;
  if node >= crowd.instances * INSTANCE_NODES {
    return;
  }
  let place = places[node];
  if place.w == 0u {
    next_places[node] = vec4u();
    return;
  }
  here = xyz_of(place);
  let after = (place.w & ~PINNED) - 1u;
  enter_instance(node / INSTANCE_NODES);
  enter_substep(STEP_SECONDS / f32(cloth_substeps(Particle())), after);

  let own = nodes[in_node_plane(NODE_MOTION, node)];
  var motion = Motion(here, xyz_of(own));
  if place.w >= PINNED {
    motion.position = xyz_of(nodes[in_node_plane(NODE_FORCE, node)]) - motion.velocity * (dt * f32(after));
  } else {
    motion = free_motion(motion.velocity, own.w);
  }
  next_places[node] = tagged(motion.position + motion.velocity * dt, place.w - 1u);
  nodes[in_node_plane(NODE_MOTION, node)] = tagged(motion.velocity, own.w);
  if after == 0u {
    write_back(nodes[in_node_plane(NODE_ITEM, node)].x, motion);
  }
}
