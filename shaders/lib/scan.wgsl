// Prefix sums over a workgroup of 256. Every invocation must call, once a kernel.

var<workgroup> scan_sums: array<vec2u, 256>;

struct Scanned {
  before: vec2u,
  total: vec2u,
}

fn scan(lane: u32, value: vec2u) -> Scanned {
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
  return Scanned(sum - value, scan_sums[255]);
}
