struct Seeker {
  item: u32,
  id: u32,
  instance: u32,
  position: vec3f,
}

const WINDOWS = 12u;

// How far a search has come. See grid/search.wgsl.
struct Search {
  seeker: Seeker,
  radius_squared: f32,
  // The bucket of the lowest of the 27 cells.
  corner: u32,
  stride: u32,
  next_run: u32,
  next: u32,
  end: u32,
  // Each holds up to 32 candidates: the index of the first, and a bit for each that is near and not yet visited.
  window: vec2u,
  windows: array<vec2u, WINDOWS>,
  windows_filled: u32,
  windows_opened: u32,
}

struct Neighbour {
  // From the seeker to it.
  offset: vec3f,
  distance: f32,
  position: vec3f,
  velocity: vec3f,
  id: u32,
  // How many it stands for: 1, unless the crowd is so dense that a sample is taken.
  weight: f32,
  item: u32,
  // Its place in the grid's order.
  index: u32,
  search: Search,
}
