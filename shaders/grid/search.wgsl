// Visits those within a radius, in an order that depends only on their cells and on how they are stored. The 27 cells
// about a seeker are nine rows of three, and a row is one run of the grid, or two if it wraps round the table's end.
// The kernel declares `grid`.
#import "lib/hash.wgsl"
#import "grid/cells.wgsl"
#import "grid/neighbour.wgsl"

const RUNS = 18u;

struct Run {
  begin: u32,
  end: u32,
  following: u32,
}

fn bucket_begins(instance: u32, bucket: u32) -> u32 {
  let key = instance * crowd.buckets + bucket;
  return grid[2u * crowd.items + key / 4u][key % 4u];
}

fn run_of(instance: u32, corner: u32, run: u32) -> Run {
  let first = wrapped(corner + dot(vec2u(run / 2u % 3u, run / 6u), row_strides()));
  let is_remainder = run % 2u == 1u;
  let span = select(vec2u(first, min(first + 3u, crowd.buckets)), vec2u(0u, wrapped(first + 3u)), is_remainder);
  let following = run + select(2u, 1u, is_remainder || first + 3u > crowd.buckets);
  return Run(bucket_begins(instance, span.x), bucket_begins(instance, span.y), following);
}

// `reach` is what the grid was built for. If the cells hold over `most`, only every so many are looked at.
fn begin_search(seeker: Seeker, reach: f32, radius: f32, most: u32) -> Neighbour {
  let corner = bucket_at(seeker.position, reach) - 1u - dot(row_strides(), vec2u(1u));
  var candidates = 0u;
  for (var next = 0u; next < RUNS;) {
    let run = run_of(seeker.instance, corner, next);
    candidates += run.end - run.begin;
    next = run.following;
  }
  let stride = max((candidates + most - 1u) / most, 1u);
  var near = Neighbour();
  near.weight = f32(stride);
  near.search.seeker = seeker;
  near.search.radius_squared = radius * radius;
  near.search.corner = corner;
  near.search.stride = stride;
  near.search.next_run = select(RUNS, 0u, radius > 0.0);
  near.search.next = hash(seeker.id) % stride;
  return near;
}

fn is_near(index: u32, seeker: Seeker, radius_squared: f32) -> u32 {
  let place = grid[2u * index];
  let offset = xyz_of(place) - seeker.position;
  return u32(dot(offset, offset) <= radius_squared) & u32(place.w != seeker.item);
}

// Four at a time, so that their loads overlap.
fn near_among(first: u32, count: u32, stride: u32, seeker: Seeker, radius_squared: f32) -> u32 {
  var bits = 0u;
  for (var n = 0u; n < count; n += 4u) {
    let at = first + min(n + vec4u(0u, 1u, 2u, 3u), vec4u(count - 1u)) * stride;
    let low = is_near(at.x, seeker, radius_squared) | (is_near(at.y, seeker, radius_squared) << 1u);
    let high = is_near(at.z, seeker, radius_squared) | (is_near(at.w, seeker, radius_squared) << 1u);
    bits |= (low | (high << 2u)) << n;
  }
  return extractBits(bits, 0u, count);
}

// Most candidates are too far. Sifting them all first, and visiting afterwards, keeps invocations that run together in
// step through both.
fn sift(near: ptr<function, Neighbour>) {
  let seeker = (*near).search.seeker;
  let stride = (*near).search.stride;
  var run = Run((*near).search.next, (*near).search.end, (*near).search.next_run);
  var filled = 0u;
  while filled < WINDOWS && (run.begin < run.end || run.following < RUNS) {
    if run.begin >= run.end {
      let overshoot = run.begin - run.end;
      run = run_of(seeker.instance, (*near).search.corner, run.following);
      run.begin += overshoot;
    }
    var count = run.end - min(run.begin, run.end);
    if stride > 1u {
      count = (count + stride - 1u) / stride;
    }
    count = min(count, 32u);
    let bits = near_among(run.begin, count, stride, seeker, (*near).search.radius_squared);
    (*near).search.windows[filled] = vec2u(run.begin, bits);
    filled += u32(bits != 0u);
    run.begin += count * stride;
  }
  (*near).search.next = run.begin;
  (*near).search.end = run.end;
  (*near).search.next_run = run.following;
  (*near).search.windows_filled = filled;
  (*near).search.windows_opened = 0u;
}

fn next_neighbour(near: ptr<function, Neighbour>) -> bool {
  if (*near).search.window.y == 0u {
    if (*near).search.windows_opened == (*near).search.windows_filled {
      sift(near);
      if (*near).search.windows_filled == 0u {
        return false;
      }
    }
    (*near).search.window = (*near).search.windows[(*near).search.windows_opened];
    (*near).search.windows_opened++;
  }
  let window = (*near).search.window;
  let index = window.x + firstTrailingBit(window.y) * (*near).search.stride;
  let place = grid[2u * index];
  let motion = grid[2u * index + 1u];
  (*near).search.window.y = window.y & (window.y - 1u);
  (*near).index = index;
  (*near).item = place.w;
  (*near).id = motion.w;
  (*near).position = xyz_of(place);
  (*near).velocity = xyz_of(motion);
  (*near).offset = xyz_of(place) - (*near).search.seeker.position;
  (*near).distance = length((*near).offset);
  return true;
}
