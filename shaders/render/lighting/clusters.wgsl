// The light that particles emit is clustered into a few point lights for each instance: virtual point lights, as in
// Keller, "Instant Radiosity", 1997. A cluster is a node of a grid over the instance's emitting particles. It has their
// summed intensity, at their centroid, with their spread as its radius.
#import "lib/bounds.wgsl"
#import "shared/lights.wgsl"

@binding(auto) var<storage, read_write> light_clusters: array<atomic<u32>>;

// Sums are in fixed point, in units of the row's brightest particle.
const CLUSTER_SCALE = 65536.0;

struct ClusterRow {
  low: vec3f,
  // Of the box, and of its longest side with the particles' radii.
  size: vec3f,
  unit: f32,
  brightest: f32,
}

fn cluster_keys(first: u32) -> vec3u {
  return vec3u(atomicLoad(&light_clusters[first]), atomicLoad(&light_clusters[first + 1u]), atomicLoad(&light_clusters[first + 2u]));
}

// Its `brightest` is 0 if nothing emits.
fn cluster_row(row: u32) -> ClusterRow {
  let first = row * CLUSTER_ROW_WORDS;
  let low = -numbers_of_keys(cluster_keys(first).xyzz).xyz;
  let size = numbers_of_keys(cluster_keys(first + 3u).xyzz).xyz - low;
  return ClusterRow(low, size, max(size.x, max(size.y, size.z)), bitcast<f32>(atomicLoad(&light_clusters[first + 6u])));
}
