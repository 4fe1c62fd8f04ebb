// Reads the sorted entries.
#import "render/raster/bins.wgsl"

@binding(auto) var<storage> bin_plan: BinPlan;
@binding(auto) var<storage> entries: array<vec2u>;

fn key_of_entry(entry: vec2u) -> u32 {
  return (entry.x << bin_params.key_rotation) | (entry.x >> (32u - bin_params.key_rotation));
}

// Within a tile. 32 consecutive invocations make a block of 8 by 4 quads, so that a subgroup's are close together.
fn quad_position(lane: u32) -> vec2u {
  return vec2u(lane % 8u + lane / 32u % 2u * 8u, lane / 8u % 4u + lane / 64u * 4u);
}

fn pixel_in_quad(corner: vec2u, index: u32) -> vec2u {
  return corner + vec2u(index % 2u, index / 2u);
}

fn tile_position(tile: u32) -> vec2u {
  return vec2u(tile % bin_params.tiles.x, tile / bin_params.tiles.x);
}
