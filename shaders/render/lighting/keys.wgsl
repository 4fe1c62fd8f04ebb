// Floats as unsigned keys that sort in the same order, for bounding boxes by atomic maxima. A key of 0 is below all.
// A box is the maxima of its negated minimum corner, and of its maximum corner.

fn ordered_keys(v: vec3f) -> vec3u {
  let bits = bitcast<vec3u>(v);
  return select(~bits, bits | vec3u(0x80000000u), bits < vec3u(0x80000000u));
}

fn floats_of_keys(keys: vec3u) -> vec3f {
  return bitcast<vec3f>(select(~keys, keys & vec3u(0x7fffffffu), keys >= vec3u(0x80000000u)));
}
