// A histogram of points that all have one radiance.
struct PointCounts {
  radiance: array<atomic<u32>, 4>,
  pixels: array<atomic<u32>>,
}

@binding(auto) var<storage, read_write> point_counts: PointCounts;
