// The CPU records every round that could be needed. This gives those that are not no workgroups.
#import "shared/crowd.wgsl"
#import "lib/launch.wgsl"

@group(0) @binding(0) var<storage> list: BlockList;
@group(0) @binding(1) var<storage, read_write> rounds: Rounds;
@group(0) @binding(2) var<storage, read_write> grid_orders: GridOrders;

@compute @workgroup_size(1)
fn main() {
  let left = atomicLoad(&rounds.left);
  atomicStore(&rounds.left, max(left, 1u) - 1u);
  rounds.workgroups = select(vec3u(), list.launch.workgroups, left > 0u);
  grid_orders = GridOrders();
}
