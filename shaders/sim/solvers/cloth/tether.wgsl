// Finds each node's nearest pin, in two passes: the nearest in its row, and then the nearest of those in its column.
// A sheet that has lost a node gets no tethers, since they could reach across a tear.
#import "shared/particles.wgsl"
#import "sim/solvers/cloth/nodes.wgsl"

@binding(auto) var<storage, read_write> row_pins: array<vec4u>;

const TORN = NO_INDEX - 1u;

// The pin that a node knows of so far.
fn nearest_pin_so_far(node: u32) -> u32 {
  if ALONG_ROWS {
    let word = predicted[node].w;
    return select(select(NO_INDEX, node % SHEET_NODES, word >= PINNED), TORN, word == 0u);
  }
  return row_pins[node].x;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let node = id.x;
  if node >= active_layout.instances * INSTANCE_NODES {
    return;
  }
  let cell = cell_of(node);
  let along = select(vec2i(0, 1), vec2i(1, 0), ALONG_ROWS);
  var nearest = select(NO_INDEX, TORN, predicted[node].w == 0u);
  var min_distance_squared = 0x7fffffff;
  for (var i = 0; i < i32(select(ROWS, COLUMNS, ALONG_ROWS)) && nearest != TORN; i++) {
    let pin = nearest_pin_so_far(offset_node(node, along * (i - dot(cell, along))));
    let apart = cell_of(pin) - cell;
    if pin == TORN || (pin != NO_INDEX && dot(apart, apart) < min_distance_squared) {
      nearest = pin;
      min_distance_squared = dot(apart, apart);
    }
  }
  if ALONG_ROWS {
    row_pins[node] = vec4u(nearest);
  } else if nearest < TORN {
    cloth_nodes[node_plane_index(NODE_VELOCITY, node)].w = nearest;
  }
}
