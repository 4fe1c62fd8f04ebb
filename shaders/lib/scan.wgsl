// Exclusive prefix sum over a workgroup of 256: Hillis and Steele, "Data Parallel Algorithms", 1986. Every invocation
// must call it, with a barrier between one call and the next.

var<workgroup> scan_sums: array<vec2u, 256>;

struct ScanResult {
  exclusive: vec2u,
  total: vec2u,
}

fn scan(lane: u32, value: vec2u) -> ScanResult {
  var sum = value;
  scan_sums[lane] = sum;
  for (var stride = 1u; stride < 256u; stride *= 2u) {
    workgroupBarrier();
    if lane >= stride {
      sum += scan_sums[lane - stride];
    }
    workgroupBarrier();
    scan_sums[lane] = sum;
  }
  workgroupBarrier();
  return ScanResult(sum - value, scan_sums[255]);
}
