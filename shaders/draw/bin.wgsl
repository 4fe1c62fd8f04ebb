// Projects each particle, and counts it into its tile or marks it as wide.
#import "draw/project.wgsl"
#import "draw/bins.wgsl"
#import "draw/record.wgsl"

@group(0) @binding(7) var<storage, read_write> tile_counts: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> tickets: array<Ticket>;
@group(0) @binding(9) var<storage, read_write> unsorted: array<vec4u>;
@group(0) @binding(10) var<storage, read_write> wide: WideMarks;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let sprite = sprite_of(id.x);
  var ticket = Ticket(NO_TILE, 0u);
  if is_visible(sprite) {
    if 2.0 * reach_of(sprite.radius) > view.dividing_width {
      atomicOr(&wide.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide.counts[id.x / STRETCH_ITEMS], 1u);
    } else {
      let tile = footprint_of(sprite).low / TILE;
      ticket.tile = tile.y * view.tiles.x + tile.x;
      ticket.rank = atomicAdd(&tile_counts[ticket.tile], 1u);
      unsorted[id.x] = pack_record(sprite, tile * TILE);
    }
  }
  tickets[id.x] = ticket;
}
