// How a module loops over neighbours:
//   for (var near = neighbours(radius); next_neighbour(&near);) { ... }
// They are the others of its emitter and instance, as all were when the step began.
#import "lib/state.wgsl"
#import "sim/maxima.wgsl"
#import "sim/spatial_hash/search.wgsl"

// A search looks at no more particles than this.
const MAX_CANDIDATES = 4096u;

var<private> query_item: u32;
var<private> query_position: vec3f;
var<private> query_id: u32;

fn begin_query(item: u32, p: Particle) {
  query_item = item;
  query_position = p.position;
  query_id = p.id;
}

fn neighbours(radius: f32) -> Neighbour {
  let query = QueryPoint(query_item, query_id, instance_index, query_position);
  let cell_size = maximum(instance_index, SEARCH_RADIUS_MAX);
  let near = begin_search(query, cell_size, min(radius, cell_size), MAX_CANDIDATES);
  if near.weight > 1.0 {
    set_warning(instance_index, NEIGHBOURS_SAMPLED);
  }
  return near;
}

// With all its attributes. Loading it overwrites the per-particle globals, so those are saved and restored.
fn particle_of(near: Neighbour) -> Particle {
  let own_key = particle_seed;
  let own_ribbon_id = ribbon_id;
  let own_solver_state = solver_state;
  let own_shape = shape;
  let own_event = event;
  let own_parent = parent;
  let own_last_bounce = last_bounce;
  let own_unmorphed = unmorphed;
  let own_position = precise_position;
  let other = load_at(active_list[plane_index(POSITION_PLANE, near.item)].w).particle;
  particle_seed = own_key;
  ribbon_id = own_ribbon_id;
  solver_state = own_solver_state;
  shape = own_shape;
  event = own_event;
  parent = own_parent;
  last_bounce = own_last_bounce;
  unmorphed = own_unmorphed;
  precise_position = own_position;
  return other;
}
