// Transparent meshes, sheets and liquids are drawn between two layers of records. The topmost of them at a pixel
// decides which layer each record's fragment goes to. If there are several such draws, each is drawn twice: first where
// another is the topmost, and then where it is.
#import "shared/tiles.wgsl"
#import "lib/exact_texture.wgsl"

// That surface's signed depth, and its draw's `rank`, `first_rank` and `end_rank`. Zeros mean that there is none.
@binding(auto) var topmost_surface: UnfilterableTexture;

// The same for four pixels, a column for each of those values.
alias Surfaces = mat4x4f;

fn is_on_side(side: u32, surfaces: Surfaces, depths: vec4f, rank: u32) -> vec4<bool> {
  // Interpolation rounds the depth of a surface that faces the camera.
  let tolerance = 1e-6 * abs(surfaces[0]);
  let ranks = vec4f(f32(rank));
  let is_nearer = depths < surfaces[0] + select(-tolerance, tolerance + 1e-30, ranks > surfaces[1]);
  let is_in_front = (ranks >= surfaces[3]) | ((ranks >= surfaces[2]) & is_nearer);
  return is_in_front == vec4(side == FRONT_SIDE);
}

fn is_surface_on_side(side: u32, pixel: vec2u, rank: u32) -> bool {
  if side == BOTH_SIDES {
    return true;
  }
  let surface = textureLoad(topmost_surface, pixel, 0);
  return (surface.w > 0.0 && surface.y == f32(rank)) == (side == FRONT_SIDE);
}
