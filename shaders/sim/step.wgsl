// Last kernel of a large emitter's step, one workgroup a block: advances the survivors, compacts them into the other
// side of their segment unless they never die, and appends new particles. Survivors that interact are left to sim/solvers/.
#import "lib/block_list.wgsl"
#import "sim/death_scan.wgsl"
#import "sim/spawn.wgsl"

// Concurrent workgroups take blocks that are far apart. Otherwise their atomic death counts would contend for the same
// few segments.
fn swizzle_workgroup(group: u32, groups: u32) -> u32 {
  const PARTITIONS = 16u;
  return select(group, (group % PARTITIONS) * (groups / PARTITIONS) + group / PARTITIONS,
    group < groups - groups % PARTITIONS);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x >= block_list.args.count {
    return;
  }
  // Every other step runs backwards, and so begins with what the previous one left in the cache.
  let order = select(group.x, block_list.args.count - 1u - group.x, table.rows[0].instance.step % 2u == 1u);
  let block = block_list.blocks[swizzle_workgroup(order, block_list.args.count)];
  if CAN_REST && block.source_count == 0u && block.first_newborn >= block.filled {
    return;
  }
  let slot = block.index * BLOCK_SLOTS + lane;
  enter_instance(block.instance);
  begin_bounds(lane);
  if !HAS_INTERACTIONS && lane < block.source_count {
    advance_survivor(block, slot, select(death_scan[slot / 32u], vec2u(), IN_PLACE));
  }
  if lane >= block.first_newborn && lane < block.filled {
    spawn_into_slot(block, slot, block.first_birth + lane - block.first_newborn);
  }
  reduce_bounds(block.instance, lane);
}
