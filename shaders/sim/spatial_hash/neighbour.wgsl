struct QueryPoint {
  item: u32,
  id: u32,
  instance: u32,
  position: vec3f,
}

const MASKS = 12u;

// The state of a search. See sim/spatial_hash/search.wgsl.
struct Search {
  query: QueryPoint,
  radius_squared: f32,
  // The bucket of the lowest of the 27 cells.
  corner: u32,
  stride: u32,
  next_run: u32,
  next: u32,
  end: u32,
  // Each holds up to 32 candidates: the index of the first, and a bit for each that is near and not yet visited.
  mask: vec2u,
  masks: array<vec2u, MASKS>,
  masks_filled: u32,
  masks_read: u32,
}

struct Neighbour {
  // From the query point to it.
  offset: vec3f,
  distance: f32,
  position: vec3f,
  velocity: vec3f,
  id: u32,
  // How many it stands for: 1, unless the search is subsampled.
  weight: f32,
  item: u32,
  // In the spatial hash.
  index: u32,
  search: Search,
}
