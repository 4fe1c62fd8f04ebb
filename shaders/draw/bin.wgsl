// Projects each particle, and counts it into its bin or marks it for the hardware.
#import "draw/project.wgsl"
#import "draw/bins.wgsl"
#import "draw/record.wgsl"

@group(0) @binding(7) var<storage, read_write> class_counts: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> tickets: array<Ticket>;
@group(0) @binding(9) var<storage, read_write> unsorted: array<vec4u>;
@group(0) @binding(10) var<storage, read_write> wide: WideMarks;

// A small hash table: the class that has each place, and a count of its sprites.
var<workgroup> owners: array<atomic<u32>, BLOCK_SLOTS>;
var<workgroup> tallies: array<atomic<u32>, BLOCK_SLOTS>;

// Sprites of one class ask for their ranks together, or a crowd would queue at its counter. Every invocation must call.
fn rank_in(size_class: u32, lane: u32) -> u32 {
  let place = (size_class * 0x9e3779b9u) >> 24u;
  atomicStore(&owners[place], size_class);
  atomicStore(&tallies[lane], 0u);
  workgroupBarrier();
  let is_counted = size_class != NO_CLASS;
  let shares = is_counted && atomicLoad(&owners[place]) == size_class;
  var among = 0u;
  if shares {
    among = atomicAdd(&tallies[place], 1u);
  }
  workgroupBarrier();
  var first = 0u;
  if is_counted && among == 0u {
    first = atomicAdd(&class_counts[size_class], select(1u, atomicLoad(&tallies[place]), shares));
    if shares {
      atomicStore(&owners[place], first);
    }
  }
  workgroupBarrier();
  return select(first, atomicLoad(&owners[place]) + among, shares);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let sprite = sprite_of(id.x);
  var ticket = Ticket(NO_CLASS, 0u);
  if is_visible(sprite) {
    let footprint = footprint_of(sprite);
    let width = 2.0 * sprite.radius;
    if width > view.dividing_width && largest_of(sprite.light) >= view.dividing_light {
      atomicOr(&wide.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide.counts[id.x / STRETCH_ITEMS], 1u);
    } else if width <= f32(WIDEST_TILED) {
      let tile = footprint.low / TILE;
      let size = u32(ceil(width * (f32(SIZE_CLASSES) / f32(WIDEST_TILED)))) - 1u;
      ticket.size_class = (FIRST_TILE_BIN + tile.y * view.tiles.x + tile.x) * SIZE_CLASSES + size;
      unsorted[id.x] = pack_record(sprite, tile * TILE);
    } else {
      ticket.size_class = wide_class(footprint.high - footprint.low);
      unsorted[id.x] = vec4u(id.x);
    }
  }
  ticket.rank = rank_in(ticket.size_class, lane);
  tickets[id.x] = ticket;
}
