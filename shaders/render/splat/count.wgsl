// The counting pass of the splats' counting sort, which is part of a draw's expand kernel.
#import "shared/particles.wgsl"
#import "render/splat/bins.wgsl"

@binding(auto) var<storage, read_write> splat_counts: array<atomic<u32>>;

// A workgroup hash table: the bin that owns each slot, and a count of its splats.
var<workgroup> slot_owners: array<atomic<u32>, BLOCK_SLOTS>;
var<workgroup> slot_counts: array<atomic<u32>, BLOCK_SLOTS>;

// The splat's position in its bin. Those of one bin take theirs with one global add (workgroup-aggregated atomics),
// which avoids contention in dense tiles. Every invocation must call it.
fn count_splat(bin: u32, lane: u32) -> u32 {
  let slot = (bin * GOLDEN_RATIO_U32) >> 24u;
  atomicStore(&slot_owners[slot], bin);
  atomicStore(&slot_counts[lane], 0u);
  workgroupBarrier();
  let owns_slot = bin != NO_BIN && atomicLoad(&slot_owners[slot]) == bin;
  var local_rank = 0u;
  if owns_slot {
    local_rank = atomicAdd(&slot_counts[slot], 1u);
  }
  workgroupBarrier();
  var base_rank = 0u;
  if bin != NO_BIN && local_rank == 0u {
    base_rank = atomicAdd(&splat_counts[bin], select(1u, atomicLoad(&slot_counts[slot]), owns_slot));
    if owns_slot {
      atomicStore(&slot_owners[slot], base_rank);
    }
  }
  workgroupBarrier();
  return select(base_rank, atomicLoad(&slot_owners[slot]) + local_rank, owns_slot);
}
