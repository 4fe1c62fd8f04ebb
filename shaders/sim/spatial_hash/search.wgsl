// Fixed-radius neighbour search, in an order that depends only on cells and storage order. The 27 cells about a point
// are nine rows of three, and a row is one run of the hash, or two if it wraps round the table's end.
#import "lib/hash.wgsl"
#import "sim/spatial_hash/cells.wgsl"
#import "sim/spatial_hash/neighbour.wgsl"

const RUNS = 18u;

struct BucketRun {
  begin: u32,
  end: u32,
  next_run: u32,
}

fn bucket_start(instance: u32, bucket: u32) -> u32 {
  let key = instance * active_layout.buckets + bucket;
  return spatial_hash[2u * active_layout.items + key / 4u][key % 4u];
}

fn run_of(instance: u32, corner: u32, run: u32) -> BucketRun {
  let first = wrapped(corner + dot(vec2u(run / 2u % 3u, run / 6u), row_strides()));
  let is_remainder = run % 2u == 1u;
  let span = select(vec2u(first, min(first + 3u, active_layout.buckets)), vec2u(0u, wrapped(first + 3u)), is_remainder);
  let next_run = run + select(2u, 1u, is_remainder || first + 3u > active_layout.buckets);
  return BucketRun(bucket_start(instance, span.x), bucket_start(instance, span.y), next_run);
}

// `cell_size` is what the hash was built with. If the cells hold over `max_candidates`, they are subsampled by a stride.
fn begin_search(query: QueryPoint, cell_size: f32, radius: f32, max_candidates: u32) -> Neighbour {
  let corner = bucket_at(query.position, cell_size) - 1u - dot(row_strides(), vec2u(1u));
  var candidates = 0u;
  for (var next = 0u; next < RUNS;) {
    let run = run_of(query.instance, corner, next);
    candidates += run.end - run.begin;
    next = run.next_run;
  }
  let stride = max((candidates + max_candidates - 1u) / max_candidates, 1u);
  var near = Neighbour();
  near.weight = f32(stride);
  near.search.query = query;
  near.search.radius_squared = radius * radius;
  near.search.corner = corner;
  near.search.stride = stride;
  near.search.next_run = select(RUNS, 0u, radius > 0.0);
  near.search.next = hash(query.id) % stride;
  return near;
}

fn is_within_radius(index: u32, query: QueryPoint, radius_squared: f32) -> u32 {
  let position_and_item = spatial_hash[2u * index];
  let offset = unpack_xyz(position_and_item) - query.position;
  return u32(dot(offset, offset) <= radius_squared) & u32(position_and_item.w != query.item);
}

// Four at a time, so that their loads overlap.
fn within_radius_mask(first: u32, count: u32, stride: u32, query: QueryPoint, radius_squared: f32) -> u32 {
  var bits = 0u;
  for (var n = 0u; n < count; n += 4u) {
    let at = first + min(n + vec4u(0u, 1u, 2u, 3u), vec4u(count - 1u)) * stride;
    let low = is_within_radius(at.x, query, radius_squared) | (is_within_radius(at.y, query, radius_squared) << 1u);
    let high = is_within_radius(at.z, query, radius_squared) | (is_within_radius(at.w, query, radius_squared) << 1u);
    bits |= (low | (high << 2u)) << n;
  }
  return extractBits(bits, 0u, count);
}

// Most candidates are too far. Filtering them all into bit masks first, and visiting the hits afterwards, avoids
// divergence in both phases.
fn filter_candidates(near: ptr<function, Neighbour>) {
  let query = (*near).search.query;
  let stride = (*near).search.stride;
  var run = BucketRun((*near).search.next, (*near).search.end, (*near).search.next_run);
  var filled = 0u;
  while filled < MASKS && (run.begin < run.end || run.next_run < RUNS) {
    if run.begin >= run.end {
      let overshoot = run.begin - run.end;
      run = run_of(query.instance, (*near).search.corner, run.next_run);
      run.begin += overshoot;
    }
    var count = run.end - min(run.begin, run.end);
    if stride > 1u {
      count = (count + stride - 1u) / stride;
    }
    count = min(count, 32u);
    let bits = within_radius_mask(run.begin, count, stride, query, (*near).search.radius_squared);
    (*near).search.masks[filled] = vec2u(run.begin, bits);
    filled += u32(bits != 0u);
    run.begin += count * stride;
  }
  (*near).search.next = run.begin;
  (*near).search.end = run.end;
  (*near).search.next_run = run.next_run;
  (*near).search.masks_filled = filled;
  (*near).search.masks_read = 0u;
}

fn next_neighbour(near: ptr<function, Neighbour>) -> bool {
  if (*near).search.mask.y == 0u {
    if (*near).search.masks_read == (*near).search.masks_filled {
      filter_candidates(near);
      if (*near).search.masks_filled == 0u {
        return false;
      }
    }
    (*near).search.mask = (*near).search.masks[(*near).search.masks_read];
    (*near).search.masks_read++;
  }
  let mask = (*near).search.mask;
  let index = mask.x + firstTrailingBit(mask.y) * (*near).search.stride;
  let position_and_item = spatial_hash[2u * index];
  let velocity_and_id = spatial_hash[2u * index + 1u];
  (*near).search.mask.y = mask.y & (mask.y - 1u);
  (*near).index = index;
  (*near).item = position_and_item.w;
  (*near).id = velocity_and_id.w;
  (*near).position = unpack_xyz(position_and_item);
  (*near).velocity = unpack_xyz(velocity_and_id);
  (*near).offset = unpack_xyz(position_and_item) - (*near).search.query.position;
  (*near).distance = length((*near).offset);
  return true;
}
