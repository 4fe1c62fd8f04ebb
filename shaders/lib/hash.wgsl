// An xorshift-multiply permutation of the 32-bit integers, with the constants of Wellons's "lowbias32".
fn hash(value: u32) -> u32 {
  var x = value;
  x = (x ^ (x >> 16u)) * 0x7feb352du;
  x = (x ^ (x >> 15u)) * 0x846ca68bu;
  return x ^ (x >> 16u);
}

// In [0, 1).
fn unit_float(bits: u32) -> f32 {
  return f32(bits >> 8u) / 16777216.0;
}
