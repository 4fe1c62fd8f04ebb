// For kernels that have a workgroup for each listed block, and raise its instance's peaks.
#import "crowd/common.wgsl"
#import "lib/launch.wgsl"

@group(0) @binding(10) var<storage> list: BlockList;

var<workgroup> block_peaks: array<atomic<u32>, PEAKS>;

fn begin_tally(lane: u32) {
  if lane < PEAKS {
    atomicStore(&block_peaks[lane], 0u);
  }
  workgroupBarrier();
}

fn raise(which: u32, x: f32) {
  if !is_nan(x) {
    atomicMax(&block_peaks[which], ordered_bits(x));
  }
}

fn end_tally(lane: u32) {
  workgroupBarrier();
  if lane < PEAKS {
    let word = atomicLoad(&block_peaks[lane]);
    if word != 0u {
      atomicMax(&emissions[instance_index].peaks[lane], word);
    }
  }
}
