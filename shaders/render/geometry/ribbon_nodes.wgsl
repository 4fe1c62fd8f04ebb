// Which of a ribbon's particles follow each other.
#import "shared/view.wgsl"
#import "lib/block_list.wgsl"

// Sorted (key, item) pairs: strand by strand, each in order of birth, and then the dead. A node is an index into this.
@binding(auto) var<storage> ribbon_order: array<vec2u>;

fn node_count() -> u32 {
  return block_list.args.count * BLOCK_SLOTS;
}

// Whether a segment joins this node to the next.
fn is_linked(node: u32) -> bool {
  if node >= node_count() - 1u {
    return false;
  }
  let a = ribbon_order[node];
  let b = ribbon_order[node + 1u];
  return a.x == b.x && a.x != CULLED_KEY && block_list.blocks[a.y / BLOCK_SLOTS].instance == block_list.blocks[b.y / BLOCK_SLOTS].instance;
}
