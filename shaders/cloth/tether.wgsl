// Finds each node's nearest pin, in two passes: the nearest in its row, and then the nearest of those in its column.
// A sheet that has lost a node gets no tethers, since they could reach across a tear.
#import "shared/particles.wgsl"
#import "cloth/nodes.wgsl"

@group(0) @binding(0) var<uniform> crowd: Crowd;
@group(0) @binding(1) var<storage> places: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> row_pins: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> nodes: array<vec4u>;

const TORN = NOBODY - 1u;

// The pin that a node knows of so far.
fn pin_known_to(node: u32) -> u32 {
  if ALONG_ROWS {
    let word = places[node].w;
    return select(select(NOBODY, node % SHEET_NODES, word >= PINNED), TORN, word == 0u);
  }
  return row_pins[node].x;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let node = id.x;
  if node >= crowd.instances * INSTANCE_NODES {
    return;
  }
  let cell = cell_of(node);
  let along = select(vec2i(0, 1), vec2i(1, 0), ALONG_ROWS);
  var nearest = select(NOBODY, TORN, places[node].w == 0u);
  var least = 0x7fffffff;
  for (var i = 0; i < i32(select(ROWS, COLUMNS, ALONG_ROWS)) && nearest != TORN; i++) {
    let pin = pin_known_to(moved_by(node, along * (i - dot(cell, along))));
    let apart = cell_of(pin) - cell;
    if pin == TORN || (pin != NOBODY && dot(apart, apart) < least) {
      nearest = pin;
      least = dot(apart, apart);
    }
  }
  if ALONG_ROWS {
    row_pins[node] = vec4u(nearest);
  } else if nearest < TORN {
    nodes[in_node_plane(NODE_MOTION, node)].w = nearest;
  }
}
