// Builds the table from grid node to visible particle, in which a sheet's quads look up their corners.
#import "lib/grid_topology.wgsl"
#import "render/geometry/material.wgsl"

// Item + 1, or 0 for none.
@binding(auto) var<storage, read_write> sheet_nodes: array<atomic<u32>>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x / BLOCK_SLOTS >= block_list.args.count {
    return;
  }
  let p = interpolated_particle(id.x);
  if p.alive {
    atomicMax(&sheet_nodes[node_index(instance_index, p.id)], id.x + 1u);
  }
}
