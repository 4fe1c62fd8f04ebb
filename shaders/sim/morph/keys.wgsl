// The sort keys and the layout of a pairing's table.
#import "shared/pairing.wgsl"

// The group that a rank of the previous sort joins, within that sort's group of `parent_size`. Adjacent groups trade half
// of their nearer halves: with sharp cuts, a morph would show them as stripes of density.
fn group_of(rank: u32, size: u32, parent_size: u32, samples: u32) -> u32 {
  let first = rank - rank % parent_size;
  let group = rank / size;
  if rank % size < size / 2u {
    return group - u32(rank % 2u == 0u && rank >= first + size);
  }
  return group + u32(rank % 2u == 1u && rank + size / 2u <= min(first + parent_size, samples) && size < parent_size);
}

// Slightly skewed, so that points of a lattice do not tie, and sort alike in both sets whatever their order.
fn along_axis(position: vec3f, axis: u32) -> f32 {
  return dot(vec3f(position[axis % 3u], position[(axis + 1u) % 3u], position[(axis + 2u) % 3u]), vec3f(1.0, 0.00213, 0.00131));
}

// The group, and then the coordinate, squashed into [0, 1) so that outliers need no bounds.
fn pairing_key(level: SortLevel, samples: u32, group: u32, position: vec3f) -> u32 {
  let bits = min(countLeadingZeros((samples - 1u) / level.group_size) - 1u, 24u);
  let x = along_axis(position, level.axis) - level.mean;
  let squashed = select(0.5 + 0.5 * x / (abs(x) + 2.0 * level.deviation), 0.0, level.axis > 2u);
  return (group << bits) | min(u32(squashed * f32(1u << bits)), (1u << bits) - 1u);
}

fn partner_texels(samples: u32) -> u32 {
  return (samples + 3u) / 4u;
}

// From the start of the table.
fn partners_offset(samples: u32, morph: u32) -> u32 {
  return SORT_LEVELS + samples + morph * partner_texels(samples);
}
