// Cloth is solved in grid order, not storage order, so that a node finds its neighbours by index.
#import "lib/grid_topology.wgsl"
#import "sim/active_list.wgsl"
#import "sim/maxima.wgsl"
#import "sim/solvers/cloth/shared.wgsl"

// Each node's predicted position for its next substep. The last word is 0 if the node is missing, and otherwise holds
// PINNED and the substeps that it has left.
@binding(auto) var<storage> predicted: array<vec4u>;
const PINNED = 0x80000000u;

// NODE_PLANES planes, as follows.
@binding(auto) var<storage, read_write> cloth_nodes: array<vec4u>;
// The velocity, and the pin that tethers it: its index in the sheet, or NO_INDEX.
const NODE_VELOCITY = 0u;
// The force; or for a pin, its position at the end of the step.
const NODE_FORCE = 1u;
// The wind, and the drag coefficient.
const NODE_AIR = 2u;
// Its item in the active list.
const NODE_ITEM = 3u;

@binding(auto) var<uniform> cloth_settings: ClothSettings;

// Two slots: along rows, and along columns.
const SPACING_MAX = FIRST_SOLVER_MAX;
const STRETCH_MAX = FIRST_SOLVER_MAX + 2u;
const BEND_MAX = FIRST_SOLVER_MAX + 3u;

fn node_plane_index(plane: u32, node: u32) -> u32 {
  return plane * active_layout.instances * INSTANCE_NODES + node;
}
