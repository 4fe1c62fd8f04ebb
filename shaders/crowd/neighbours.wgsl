// How a module loops over neighbours:
//   for (var near = neighbours(radius); next_neighbour(&near);) { ... }
// They are the others of its emitter and instance, as all were when the step began.
#import "grid/search.wgsl"

// A search looks at no more particles than this.
const MOST_CANDIDATES = 4096u;

var<private> seeker_item: u32;
var<private> seeker_position: vec3f;
var<private> seeker_id: u32;

fn begin_seeking(item: u32, p: Particle) {
  seeker_item = item;
  seeker_position = p.position;
  seeker_id = p.id;
}

fn neighbours(radius: f32) -> Neighbour {
  let seeker = Seeker(seeker_item, seeker_id, instance_index, seeker_position);
  let reach = peak(instance_index, REACH_PEAK);
  let near = begin_search(seeker, reach, min(radius, reach), MOST_CANDIDATES);
  if near.weight > 1.0 {
    concede(instance_index, CROWDED);
  }
  return near;
}

// With all its attributes.
fn particle_of(near: Neighbour) -> Particle {
  let own_key = particle_key;
  let own_kinship = kinship;
  let own_drop = as_drop;
  let own_shape = shape;
  let own_event = event;
  let own_parent = parent;
  let own_detour = detour;
  let own_node = as_node;
  let other = load_at(roll[in_plane(PLACE_PLANE, near.item)].w).particle;
  particle_key = own_key;
  kinship = own_kinship;
  as_drop = own_drop;
  shape = own_shape;
  event = own_event;
  parent = own_parent;
  detour = own_detour;
  as_node = own_node;
  return other;
}
