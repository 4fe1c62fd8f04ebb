// The CPU records every round that could be needed. This empties the indirect dispatches of the rest.
#import "shared/active_list.wgsl"
#import "lib/block_list.wgsl"
#import "sim/solvers/sph/shared.wgsl"

@binding(auto) var<storage, read_write> rounds: Rounds;
@binding(auto) var<storage, read_write> hash_args: SpatialHashArgs;

@compute @workgroup_size(1)
fn main() {
  let left = atomicLoad(&rounds.left);
  atomicStore(&rounds.left, max(left, 1u) - 1u);
  rounds.workgroups = select(vec3u(), block_list.args.workgroups, left > 0u);
  hash_args = SpatialHashArgs();
}
