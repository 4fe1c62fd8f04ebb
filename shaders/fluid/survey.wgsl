// Begins a round: lists each drop's neighbours, and feels for the walls within its reach.
#import "crowd/solved.wgsl"
#import "fluid/drops.wgsl"

@group(0) @binding(10) var<storage, read_write> drops: array<vec4u>;
@group(0) @binding(11) var<storage, read_write> lists: array<vec4u>;

// Several times what a fluid at rest has in 27 cells.
const MOST_SURVEYED = 1024u;
const ELBOW = 0.04;

var<private> pace: Pace;
var<private> is_first_round: bool;
// The drop's density, the part of that which it has not felt coming, and its fastest approach.
var<private> density: f32;
var<private> sudden_density: f32;
var<private> closing: f32;
// Away from those within half a spacing.
var<private> elbowing: vec3f;

fn is_joining(id: u32) -> bool {
  return is_first_round && id - pace.first_joining < pace.next_joining - pace.first_joining;
}

// So that drops at one point, or in one plane, still have a way to part.
fn hair_of(id: u32) -> vec3f {
  return 0.05 * unpack4x8snorm(hash(id)).xyz * vec3f(1.0, 1.0, f32(1u - pace.is_planar));
}

fn take_in(near: Neighbour, id: u32, velocity: vec3f) {
  let share = closeness(near.distance / pace.reach) / rest_sum(pace);
  let offset_last_round = near.offset - (near.velocity - velocity) * (f32(ROUND_SUBSTEPS) * dt);
  density += share;
  sudden_density += select(0.0, share, is_joining(near.id) || length(offset_last_round) > pace.reach);
  closing = max(closing, dot(velocity - near.velocity, near.offset) / max(near.distance, 1e-18));
  let overlap = 1.0 - near.distance / (0.5 * pace.spacing);
  if overlap > 0.0 {
    elbowing += overlap * normalize_or(hair_of(id) - hair_of(near.id) - near.offset / pace.spacing, vec3f());
  }
}

// Lists about this share of the neighbours, and returns how many that is, though the list may not hold them all. Both of
// a pair make the same choice.
fn list_share(drop: u32, seeker: Seeker, velocity: vec3f, share: f32) -> u32 {
  density = 1.0 / rest_sum(pace);
  sudden_density = 0.0;
  elbowing = vec3f();
  var count = 0u;
  var four = vec4u(drop);
  for (var near = begin_search(seeker, pace.reach, pace.reach, MOST_SURVEYED); next_neighbour(&near);) {
    if share < 1.0 && unit_float(hash(hash(seeker.id) + hash(near.id))) >= share {
      continue;
    }
    count++;
    if count <= LISTED_NEIGHBOURS {
      take_in(near, seeker.id, velocity);
      four = vec4u(four.yzw, near.index);
      if count % 4u == 0u {
        lists[in_plane(count / 4u - 1u, drop)] = four;
        four = vec4u(drop);
      }
    }
  }
  if count < LISTED_NEIGHBOURS && count % 4u != 0u {
    lists[in_plane(count / 4u, drop)] = four;
  }
  return count;
}

// Keeping the first that were found would push a pile to one side, so one that is too dense gets a sample.
fn list_neighbours(drop: u32, seeker: Seeker, velocity: vec3f) -> u32 {
  var share = 1.0;
  var count = 0u;
  loop {
    count = list_share(drop, seeker, velocity, share);
    if count <= LISTED_NEIGHBOURS || share < 1.0 {
      break;
    }
    concede(seeker.instance, CROWDED);
    share = 0.8 * f32(LISTED_NEIGHBOURS) / f32(count);
  }
  return min(count, LISTED_NEIGHBOURS);
}

fn height_above(wall: Contact, position: vec3f) -> f32 {
  return select(FOREVER, dot(position - wall.point, wall.normal), wall.touches && !wall.kill);
}

// Looks both ways along an axis, and then straight at what it found, since on a curve that is nearer.
fn wall_along(p: Particle, axis: vec3f) -> Contact {
  var nearest = Contact();
  var way = axis;
  for (var look = 0u; look < 3u; look++) {
    let wall = obstacle_along(p, way * (2.0 * pace.reach), 0.0);
    if height_above(wall, p.position) < select(height_above(nearest, p.position), FOREVER, look == 2u) {
      nearest = wall;
    }
    if look == 1u && !nearest.touches {
      break;
    }
    way = select(-nearest.normal, -axis, look == 0u);
  }
  return nearest;
}

fn find_walls(drop: u32, p: Particle) -> u32 {
  var count = 0u;
  var normals = array<vec3f, MOST_WALLS>();
  var motion = vec4f();
  for (var axis = 0u; axis < 3u - pace.is_planar; axis++) {
    let wall = wall_along(p, vec3f(vec3u(0u, 1u, 2u) == vec3u(axis)));
    let is_known = max(dot(wall.normal, normals[0]), dot(wall.normal, normals[1])) > 0.8;
    let height = height_above(wall, p.position);
    if is_known || !is_finite(height + sum_of(wall.shift) + wall.friction) || height > 1.5 * pace.reach {
      continue;
    }
    normals[count] = wall.normal;
    drops[in_plane(DROP_WALLS + count, drop)] = tagged(wall.normal, bitcast<u32>(dot(wall.point, wall.normal)));
    count++;
    // The walls share one velocity, which is right along each one's normal, and the greatest friction.
    let velocity = wall.shift / dt;
    let own = wall.normal * dot(velocity - motion.xyz, wall.normal);
    motion = vec4f(select(motion.xyz + own, velocity, count == 1u), max(motion.w, wall.friction));
    density += wall_density(pace, height).x;
    closing = max(closing, dot(velocity - p.velocity, wall.normal));
  }
  if count > 0u {
    drops[in_plane(DROP_WALL_MOTION, drop)] = bitcast<vec4u>(motion);
  }
  return count;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let drop = id.x;
  let item = grid[2u * drop].w;
  if item == NOBODY {
    return;
  }
  let duty = duty_of(item);
  let own_id = grid[2u * drop + 1u].w;
  let motion = Motion(xyz_of(grid[2u * drop]), xyz_of(grid[2u * drop + 1u]));
  pace = emissions[duty.instance].pace;
  enter_instance(duty.instance);
  enter_substep(pace.substep_seconds, pace.substeps - duty.substeps_taken);
  is_first_round = duty.substeps_taken == 0u;
  var ledger = Ledger(duty.instance, duty.substeps_taken, 0u, 0u, false, duty.slack);
  ledger.neighbours = list_neighbours(drop, Seeker(item, own_id, duty.instance, motion.position), motion.velocity);
  ledger.walls = find_walls(drop, particle_in(item, motion));
  ledger.is_spray = density < 0.98 || ledger.neighbours + 8u * ledger.walls < select(26u, 16u, pace.is_planar != 0u);

  // Births may overlap, and a fast drop can come deep into reach between two rounds. Nothing has worked to compress
  // them, so that begins as slack, and they ease apart where they would have exploded.
  ledger.slack += clamp(density - 1.0 - ledger.slack, 0.0, select(sudden_density, density, is_joining(own_id)));
  keep_ledger(drop, ledger);
  var force = force_in(roll[in_plane(FORCE_PLANE, item)]);
  // The kernel is flat in its middle, so pressure alone would never break up a tight clump.
  force.acceleration += elbowing * (ELBOW * pace.sound_speed * pace.sound_speed / (pace.reach * max(0.5 * length(elbowing), 1.0)));
  drops[in_plane(DROP_FORCE, drop)] = packed_force(force);
  // Those that overlap jostle faster the stiffer they are, so they are no reason to stiffen.
  if density < 1.3 && closing > bitcast<f32>(atomicLoad(&emissions[duty.instance].closing)) {
    atomicMax(&emissions[duty.instance].closing, bitcast<u32>(closing));
  }
}
