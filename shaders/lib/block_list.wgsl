#import "lib/indirect.wgsl"

// The blocks of a chunk that hold particles, in storage order.
struct BlockList {
  args: IndirectArgs,
  blocks: array<Block>,
}

@binding(auto) var<storage> block_list: BlockList;
