// Projects each particle, and counts it into its bin or marks it for the hardware.
#import "render/bins.wgsl"
#import "render/project.wgsl"
#import "render/record.wgsl"

@binding(auto) var<storage, read_write> class_counts: array<atomic<u32>>;
@binding(auto) var<storage, read_write> bin_entries: array<BinEntry>;
@binding(auto) var<storage, read_write> unsorted_sprites: array<vec4u>;
@binding(auto) var<storage, read_write> wide_marks: WideMarks;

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
  var bin_entry = BinEntry(NO_CLASS, 0u);
  if is_visible(sprite) {
    let footprint = footprint_of(sprite);
    let width = 2.0 * sprite.radius;
    if width > view.dividing_width && largest_of(sprite.light) >= view.dividing_light {
      atomicOr(&wide_marks.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide_marks.counts[id.x / STRETCH_ITEMS], 1u);
    } else if width <= f32(WIDEST_TILED) {
      let tile = footprint.low / TILE;
      let size = u32(ceil(width * (f32(SIZE_CLASSES) / f32(WIDEST_TILED)))) - 1u;
      bin_entry.size_class = (FIRST_TILE_BIN + tile.y * view.tiles.x + tile.x) * SIZE_CLASSES + size;
      unsorted_sprites[id.x] = pack_record(sprite, tile * TILE);
    } else {
      bin_entry.size_class = wide_class(footprint.high - footprint.low);
      unsorted_sprites[id.x] = vec4u(id.x);
    }
  }
  bin_entry.rank = rank_in(bin_entry.size_class, lane);
  bin_entries[id.x] = bin_entry;
}
