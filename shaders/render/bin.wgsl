// Tile binning, the counting pass of a counting sort: projects each particle, and counts it into its bin or marks it
// for the hardware rasteriser.
#import "render/bins.wgsl"
#import "render/project.wgsl"
#import "render/record.wgsl"
#import "render/view.wgsl"

@binding(auto) var<storage, read_write> class_counts: array<atomic<u32>>;
@binding(auto) var<storage, read_write> bin_entries: array<BinEntry>;
@binding(auto) var<storage, read_write> unsorted_sprites: array<vec4u>;
@binding(auto) var<storage, read_write> wide_marks: WideMarks;

// A workgroup hash table: the size class that owns each slot, and a count of its sprites.
var<workgroup> slot_owners: array<atomic<u32>, BLOCK_SLOTS>;
var<workgroup> slot_counts: array<atomic<u32>, BLOCK_SLOTS>;

// Workgroup-aggregated atomics: sprites of one class take their ranks with one global add, which avoids contention in
// dense tiles. Has barriers, so every invocation must call it.
fn allocate_rank(size_class: u32, lane: u32) -> u32 {
  let slot = (size_class * GOLDEN_RATIO_U32) >> 24u;
  atomicStore(&slot_owners[slot], size_class);
  atomicStore(&slot_counts[lane], 0u);
  workgroupBarrier();
  let is_counted = size_class != NO_CLASS;
  let owns_slot = is_counted && atomicLoad(&slot_owners[slot]) == size_class;
  var local_rank = 0u;
  if owns_slot {
    local_rank = atomicAdd(&slot_counts[slot], 1u);
  }
  workgroupBarrier();
  var base_rank = 0u;
  if is_counted && local_rank == 0u {
    base_rank = atomicAdd(&class_counts[size_class], select(1u, atomicLoad(&slot_counts[slot]), owns_slot));
    if owns_slot {
      atomicStore(&slot_owners[slot], base_rank);
    }
  }
  workgroupBarrier();
  return select(base_rank, atomicLoad(&slot_owners[slot]) + local_rank, owns_slot);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let sprite = sprite_of(id.x);
  var bin_entry = BinEntry(NO_CLASS, 0u);
  if is_visible(sprite) {
    let footprint = footprint_of(sprite);
    let width = 2.0 * sprite.radius;
    if width > view.dividing_width && largest_of(sprite.radiance) >= view.min_hardware_intensity {
      atomicOr(&wide_marks.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide_marks.counts[id.x / MARK_GROUP_ITEMS], 1u);
    } else if width <= f32(MAX_TILED_WIDTH) {
      let tile = footprint.low / TILE_SIZE;
      let size = u32(ceil(width * (f32(SIZE_CLASSES) / f32(MAX_TILED_WIDTH)))) - 1u;
      bin_entry.size_class = (FIRST_TILE_BIN + tile.y * view.tiles.x + tile.x) * SIZE_CLASSES + size;
      unsorted_sprites[id.x] = pack_record(sprite, tile * TILE_SIZE);
    } else {
      bin_entry.size_class = wide_size_class(footprint.high - footprint.low);
      unsorted_sprites[id.x] = vec4u(id.x);
    }
  }
  bin_entry.rank = allocate_rank(bin_entry.size_class, lane);
  bin_entries[id.x] = bin_entry;
}
