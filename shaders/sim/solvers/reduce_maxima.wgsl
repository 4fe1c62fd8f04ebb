// Max-reductions, first in workgroup memory, for kernels that have a workgroup for each listed block.
#import "lib/block_list.wgsl"
#import "sim/solvers/common.wgsl"

var<workgroup> block_maxima: array<atomic<u32>, MAXIMA>;

fn begin_reduction(lane: u32) {
  if lane < MAXIMA {
    atomicStore(&block_maxima[lane], 0u);
  }
  workgroupBarrier();
}

fn reduce_max(slot: u32, x: f32) {
  if !is_nan(x) {
    atomicMax(&block_maxima[slot], ordered_bits(x));
  }
}

fn end_reduction(lane: u32) {
  workgroupBarrier();
  if lane < MAXIMA {
    let word = atomicLoad(&block_maxima[lane]);
    if word != 0u {
      atomicMax(&emissions[instance_index].maxima[lane], word);
    }
  }
}
