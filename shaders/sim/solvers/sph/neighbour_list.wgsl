// Begins a round: builds each particle's neighbour list, and probes the colliders for walls within its support radius.
#import "sim/solvers/sph/particles.wgsl"
#import "sim/solvers/sph/progress.wgsl"
#import "sim/solvers/substep.wgsl"
#writes neighbour_lists

// Several times what a fluid at rest has in 27 cells.
const MAX_SPH_CANDIDATES = 1024u;
// The kernel is flat at its centre, so pressure alone would never break up a tight clump. Particles within half a spacing
// also repel each other, by this acceleration in units of c² / support radius.
const REPULSION = 0.04;
// In spacings.
const JITTER = 0.05;
// An overfull list is subsampled to this fraction of its capacity, which leaves room for chance.
const SUBSAMPLED_FILL = 0.8;
// Two probes have found the same wall if the cosine between their normals is above this.
const SAME_WALL_COSINE = 0.8;
// In support radii.
const PROBE_LENGTH = 2.0;
const MAX_WALL_HEIGHT = 1.5;
// A particle is spray below this density, or below this many neighbours, where a wall counts as several.
const SPRAY_DENSITY = 0.98;
const SPRAY_NEIGHBOURS = 26u;
const PLANAR_SPRAY_NEIGHBOURS = 16u;
const NEIGHBOURS_PER_WALL = 8u;
// Above this density particles overlap. They then move faster the stiffer they are, and so are no reason to stiffen.
const OVERLAP_DENSITY = 1.3;

var<private> sph: StepParameters;
var<private> is_first_round: bool;
// The particle's density, the part of it that pressure has had no chance to resist, and its fastest approach.
var<private> density: f32;
var<private> unresisted_density: f32;
var<private> approach_speed: f32;
// Away from those within half a spacing.
var<private> repulsion: vec3f;

fn is_new(id: u32) -> bool {
  return is_first_round && id - sph.first_new_id < sph.end_new_id - sph.first_new_id;
}

// Gives particles that coincide, or lie in one plane, a direction in which to separate.
fn jitter_of(id: u32) -> vec3f {
  return JITTER * unpack4x8snorm(hash(id)).xyz * vec3f(1.0, 1.0, f32(!sph.is_planar));
}

fn accumulate(near: Neighbour, id: u32, velocity: vec3f) {
  let contribution = kernel(near.distance / sph.support_radius) / rest_kernel_sum(sph);
  let offset_last_round = near.offset - (near.velocity - velocity) * (f32(ROUND_SUBSTEPS) * dt);
  density += contribution;
  unresisted_density += select(0.0, contribution, is_new(near.id) || length(offset_last_round) > sph.support_radius);
  approach_speed = max(approach_speed, dot(velocity - near.velocity, near.offset) / max(near.distance, 1e-18));
  let overlap = 1.0 - near.distance / (0.5 * sph.spacing);
  if overlap > 0.0 {
    repulsion += overlap * normalize_or(jitter_of(id) - jitter_of(near.id) - near.offset / sph.spacing, vec3f());
  }
}

// Lists about this fraction of the neighbours, and returns how many that is, though the list may not hold them all. Both of
// a pair make the same choice.
fn list_fraction(i: u32, query: QueryPoint, velocity: vec3f, fraction: f32) -> u32 {
  density = 1.0 / rest_kernel_sum(sph);
  unresisted_density = 0.0;
  repulsion = vec3f();
  var count = 0u;
  var four = vec4u(i);
  for (var near = begin_search(query, sph.support_radius, sph.support_radius, MAX_SPH_CANDIDATES); next_neighbour(&near);) {
    if fraction < 1.0 && unit_float(hash(hash(query.id) + hash(near.id))) >= fraction {
      continue;
    }
    count++;
    if count <= MAX_NEIGHBOURS {
      accumulate(near, query.id, velocity);
      four = vec4u(four.yzw, near.index);
      if count % 4u == 0u {
        neighbour_lists[plane_index(count / 4u - 1u, i)] = four;
        four = vec4u(i);
      }
    }
  }
  if count < MAX_NEIGHBOURS && count % 4u != 0u {
    neighbour_lists[plane_index(count / 4u, i)] = four;
  }
  return count;
}

// Keeping the first that were found would bias the forces to one side, so an overfull list is subsampled.
fn list_neighbours(i: u32, query: QueryPoint, velocity: vec3f) -> u32 {
  var fraction = 1.0;
  var count = 0u;
  loop {
    count = list_fraction(i, query, velocity, fraction);
    if count <= MAX_NEIGHBOURS || fraction < 1.0 {
      break;
    }
    set_warning(query.instance, NEIGHBOURS_SAMPLED);
    fraction = SUBSAMPLED_FILL * f32(MAX_NEIGHBOURS) / f32(count);
  }
  return min(count, MAX_NEIGHBOURS);
}

fn height_above(wall: Contact, position: vec3f) -> f32 {
  return select(LARGE_FLOAT, dot(position - wall.point, wall.normal), wall.touches && !wall.kill);
}

// Casts a ray both ways along an axis, and then along the normal that it found, which on a curved wall is nearer.
fn probe_for_wall(p: Particle, axis: vec3f) -> Contact {
  var nearest = Contact();
  var direction = axis;
  for (var probe = 0u; probe < 3u; probe++) {
    let wall = obstacle_along(p, direction * (PROBE_LENGTH * sph.support_radius), 0.0);
    if height_above(wall, p.position) < select(height_above(nearest, p.position), LARGE_FLOAT, probe == 2u) {
      nearest = wall;
    }
    if probe == 1u && !nearest.touches {
      break;
    }
    direction = select(-nearest.normal, -axis, probe == 0u);
  }
  return nearest;
}

fn find_walls(i: u32, p: Particle) -> u32 {
  var count = 0u;
  var normals = array<vec3f, MAX_WALLS>();
  var motion = vec4f();
  for (var axis = 0u; axis < 3u - u32(sph.is_planar); axis++) {
    let wall = probe_for_wall(p, vec3f(vec3u(0u, 1u, 2u) == vec3u(axis)));
    let is_known = max(dot(wall.normal, normals[0]), dot(wall.normal, normals[1])) > SAME_WALL_COSINE;
    let height = height_above(wall, p.position);
    if is_known || !is_finite(height + sum_of(wall.shift) + wall.friction) || height > MAX_WALL_HEIGHT * sph.support_radius {
      continue;
    }
    normals[count] = wall.normal;
    sph_particles[plane_index(SPH_WALLS + count, i)] = pack_xyzw(wall.normal, bitcast<u32>(dot(wall.point, wall.normal)));
    count++;
    // The walls share one velocity, which is right along each one's normal, and the greatest friction.
    let velocity = wall.shift / dt;
    let own = wall.normal * dot(velocity - motion.xyz, wall.normal);
    motion = vec4f(select(motion.xyz + own, velocity, count == 1u), max(motion.w, wall.friction));
    density += wall_density(sph, height).x;
    approach_speed = max(approach_speed, dot(velocity - p.velocity, wall.normal));
  }
  if count > 0u {
    sph_particles[plane_index(SPH_WALL_VELOCITY, i)] = bitcast<vec4u>(motion);
  }
  return count;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  let item = spatial_hash[2u * i].w;
  if item == NO_INDEX {
    return;
  }
  let progress = load_progress(item);
  let own_id = spatial_hash[2u * i + 1u].w;
  let motion = Motion(unpack_xyz(spatial_hash[2u * i]), unpack_xyz(spatial_hash[2u * i + 1u]));
  sph = load_step_parameters(progress.instance);
  enter_instance(progress.instance);
  enter_substep(sph.substep_seconds, sph.substeps - progress.substeps_taken);
  is_first_round = progress.substeps_taken == 0u;
  var round_state = RoundState(progress.instance, progress.substeps_taken, 0u, 0u, false, progress.density_offset);
  round_state.neighbours = list_neighbours(i, QueryPoint(item, own_id, progress.instance, motion.position), motion.velocity);
  round_state.walls = find_walls(i, particle_with(item, motion));
  round_state.is_spray = density < SPRAY_DENSITY
    || round_state.neighbours + NEIGHBOURS_PER_WALL * round_state.walls < select(SPRAY_NEIGHBOURS, PLANAR_SPRAY_NEIGHBOURS, sph.is_planar);

  // Births may overlap, and a fast particle can come deep within the support radius between two rounds. No work went into
  // that compression, so it starts as density offset, and the particles ease apart where they would have exploded.
  round_state.density_offset += clamp(density - 1.0 - round_state.density_offset, 0.0, select(unresisted_density, density, is_new(own_id)));
  store_round_state(i, round_state);
  var force = unpack_force(active_list[plane_index(FORCE_PLANE, item)]);
  force.acceleration += repulsion * (REPULSION * sph.sound_speed * sph.sound_speed / (sph.support_radius * max(0.5 * length(repulsion), 1.0)));
  sph_particles[plane_index(SPH_FORCE, i)] = pack_force(force);
  if density < OVERLAP_DENSITY {
    record_approach_speed(progress.instance, approach_speed);
  }
}
