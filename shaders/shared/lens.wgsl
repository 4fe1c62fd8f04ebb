// In pixels: the squares for which the widest blur of a layer is found.
const BLUR_TILE_SIZE = 16u;

struct BlurParams {
  // Without a layer, only the depth is blurred.
  has_layer: u32,
  has_motion: u32,
  // Its depth is in `source_motion`, and not the scene's.
  has_own_depth: u32,
  // The scene's depth hides it.
  is_transparent: u32,
  // The scene's depth is written again, with soft edges.
  writes_depth: u32,
  has_background_depth: u32,
}
