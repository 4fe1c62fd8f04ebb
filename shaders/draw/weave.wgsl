// Files each particle that is shown under its place in the grid, for a sheet's quads to find.
#import "draw/paint.wgsl"
#import "lib/weave.wgsl"

// Items, plus one.
@group(0) @binding(7) var<storage, read_write> weave: array<atomic<u32>>;
@group(0) @binding(8) var scene_depth: ExactTexture;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let p = particle_shown(id.x);
  if p.alive {
    atomicMax(&weave[node_index(instance_index, p.id)], id.x + 1u);
  }
}
