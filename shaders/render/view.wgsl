#import "shared/view.wgsl"

@binding(auto) var<uniform> view: View;

// 2^32 / φ, for Fibonacci hashing and low-discrepancy sequences.
const GOLDEN_RATIO_U32 = 0x9e3779b9u;
