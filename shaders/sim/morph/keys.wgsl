// The sort keys and the layout of a pairing's table.
#import "shared/pairing.wgsl"

// The group of `rank`, and then the coordinate, squashed into [0, 1) so that outliers need no bounds.
fn pairing_key(level: SortLevel, samples: u32, rank: u32, position: vec3f) -> u32 {
  let bits = min(countLeadingZeros((samples - 1u) / level.group_size) - 1u, 24u);
  let x = position[min(level.axis, 2u)] - level.mean;
  let squashed = select(0.5 + 0.5 * x / (abs(x) + 2.0 * level.deviation), 0.0, level.axis > 2u);
  return ((rank / level.group_size) << bits) | min(u32(squashed * f32(1u << bits)), (1u << bits) - 1u);
}

fn partner_texels(samples: u32) -> u32 {
  return (samples + 3u) / 4u;
}

// From the start of the table.
fn partners_offset(samples: u32, morph: u32) -> u32 {
  return SORT_LEVELS + samples + morph * partner_texels(samples);
}
