// Transparent meshes, sheets and liquids are drawn between layers of records, by depth peeling of whole draws. Prepasses
// find the draw whose surface is the topmost at each pixel, and the second. From back to front, a view then has:
//
//   BACK_SIDE    records behind the second surface; then the draws that are neither
//   MIDDLE_SIDE  the second draw; then records between the two surfaces
//   FRONT_SIDE   the topmost draw; then records in front of it
#import "shared/tiles.wgsl"
#import "lib/exact_texture.wgsl"
#import "render/shading/ranks.wgsl"

// A texel has the signed depths between which the surface counts as level with a record; its draw's `rank`; and its
// `first_rank` and `end_rank`, packed. Zeros mean that there is none.
@binding(auto) var topmost_surface: UnfilterableTexture;
@binding(auto) var second_surface: UnfilterableTexture;

// Four pixels' texels, with a column for each channel.
struct Surfaces {
  topmost: mat4x4f,
  second: mat4x4f,
}

// A texture that a view does not have is a placeholder with one texel.
fn surface_texels(pixel: vec2u) -> mat2x4f {
  return mat2x4f(
    textureLoad(topmost_surface, min(pixel, textureDimensions(topmost_surface) - 1u), 0),
    textureLoad(second_surface, min(pixel, textureDimensions(second_surface) - 1u), 0),
  );
}

fn surfaces_of(a: mat2x4f, b: mat2x4f, c: mat2x4f, d: mat2x4f) -> Surfaces {
  return Surfaces(transpose(mat4x4f(a[0], b[0], c[0], d[0])), transpose(mat4x4f(a[1], b[1], c[1], d[1])));
}

fn is_in_front(surface: mat4x4f, depths: vec4f, rank: u32) -> vec4<bool> {
  let ranks = bitcast<vec4u>(surface[3]) & vec4u(~RANKS_EXPONENT);
  let is_nearer = depths < select(surface[0], surface[1], vec4f(f32(rank)) > surface[2]);
  return (vec4u(rank) >= (ranks >> vec4u(RANK_BITS))) | ((vec4u(rank) >= ranks % (1u << RANK_BITS)) & is_nearer);
}

fn is_on_side(side: u32, surfaces: Surfaces, depths: vec4f, rank: u32) -> vec4<bool> {
  let behind_topmost = select(vec4u(BACK_SIDE), vec4u(MIDDLE_SIDE), is_in_front(surfaces.second, depths, rank));
  return select(behind_topmost, vec4u(FRONT_SIDE), is_in_front(surfaces.topmost, depths, rank)) == vec4u(side);
}

// The side on which a draw of surfaces goes.
fn side_of_draw(pixel: vec2u, rank: u32) -> u32 {
  let texels = transpose(surface_texels(pixel));
  let is_own = (texels[2] == vec2f(f32(rank))) & (texels[3] != vec2f());
  return select(select(BACK_SIDE, MIDDLE_SIDE, is_own.y), FRONT_SIDE, is_own.x);
}
