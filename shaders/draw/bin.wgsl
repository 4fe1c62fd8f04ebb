// Projects each particle, and counts it into its bin or marks it for the hardware.
#import "draw/project.wgsl"
#import "draw/bins.wgsl"
#import "draw/record.wgsl"

@group(0) @binding(7) var<storage, read_write> bin_counts: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> tickets: array<Ticket>;
@group(0) @binding(9) var<storage, read_write> unsorted: array<vec4u>;
@group(0) @binding(10) var<storage, read_write> wide: WideMarks;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let sprite = sprite_of(id.x);
  var ticket = Ticket(NO_BIN, 0u);
  if is_visible(sprite) {
    let footprint = footprint_of(sprite);
    if 2.0 * reach_of(sprite.radius) <= view.dividing_width {
      let tile = footprint.low / TILE;
      ticket.bin = FIRST_TILE_BIN + tile.y * view.tiles.x + tile.x;
      unsorted[id.x] = pack_record(sprite, tile * TILE);
    } else if largest_of(sprite.light) < view.dividing_light {
      ticket.bin = select(LARGE_BIN, HUGE_BIN, any(footprint.high - footprint.low > vec2u(WIDEST_LARGE)));
      unsorted[id.x] = vec4u(id.x);
    } else {
      atomicOr(&wide.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide.counts[id.x / STRETCH_ITEMS], 1u);
    }
  }
  if ticket.bin != NO_BIN {
    ticket.rank = atomicAdd(&bin_counts[ticket.bin], 1u);
  }
  tickets[id.x] = ticket;
}
