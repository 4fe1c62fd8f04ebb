// Histogram equalisation: turns the bins into their inclusive prefix sum.

@group(0) @binding(0) var<storage, read_write> histogram: ScatterHistogram;

const LANES = 64u;
const BINS_PER_LANE = HISTOGRAM_BINS / LANES;

var<workgroup> totals: array<u32, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
  let first = lane * BINS_PER_LANE;
  var total = 0u;
  for (var bin = first; bin < first + BINS_PER_LANE; bin++) {
    total += histogram.bins[bin];
  }
  totals[lane] = total;
  workgroupBarrier();
  var sum = 0u;
  for (var earlier = 0u; earlier < lane; earlier++) {
    sum += totals[earlier];
  }
  for (var bin = first; bin < first + BINS_PER_LANE; bin++) {
    sum += histogram.bins[bin];
    histogram.bins[bin] = sum;
  }
}
