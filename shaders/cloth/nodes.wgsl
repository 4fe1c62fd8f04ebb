// Cloth is solved in the order of its grid. A node's place is where it is heading in its next substep, with a word that
// is 0 if it is missing, and otherwise holds the substeps that it has left. The kernel declares `nodes`.
#import "crowd/roll.wgsl"
#import "lib/weave.wgsl"

const PINNED = 0x80000000u;

// The velocity, and the pin that tethers it: its index in the sheet, or NOBODY.
const NODE_MOTION = 0u;
// The force; or for a pin, where it is at the end of the step.
const NODE_FORCE = 1u;
// The wind, and the drag towards it.
const NODE_AIR = 2u;
const NODE_ITEM = 3u;

fn in_node_plane(plane: u32, node: u32) -> u32 {
  return plane * crowd.instances * INSTANCE_NODES + node;
}
