// Binning lists each record in every bin that its bounding box touches. An entry is a (key, address) pair. Its key is
// the bin in 16 bits, and above that the part of the bin that the box covers: first and last sixteenths, in x and y.
#import "shared/records.wgsl"
#import "shared/tiles.wgsl"

@binding(auto) var<uniform> bin_params: BinParams;

const BINNING_LANES = 256u;
// A bin of this level holds any view.
const TOP_LEVEL = 12u;

// A number for each level that is tried.
alias LevelCounts = array<vec4u, 2>;

fn tried_levels() -> LevelCounts {
  let first = bin_params.first_level + vec4u(0u, 1u, 2u, 3u);
  return array(first, vec4u(first.xyz + 4u, TOP_LEVEL));
}

fn bins_across(level: u32) -> u32 {
  return ((bin_params.tiles.x - 1u) >> level) + 1u;
}

// A box is the first and the last quad of pixels that a record touches, as (x, y, x, y).
const EMPTY_BOX = vec4u(0xffffu, 0xffffu, 0u, 0u);

fn pack_box(box: vec4u) -> vec2u {
  return box.xy | (box.zw << vec2u(16u));
}

fn unpack_box(words: vec2u) -> vec4u {
  return vec4u(words & vec2u(0xffffu), words >> vec2u(16u));
}

fn bins_touched(box: vec4u, levels: vec4u) -> vec4u {
  let shifts = levels + firstTrailingBit(TILE_QUADS);
  let count = ((box.zzzz >> shifts) - (box.xxxx >> shifts) + 1u) * ((box.wwww >> shifts) - (box.yyyy >> shifts) + 1u);
  return select(count, vec4u(), box.x > box.z);
}

// The range of the records that one workgroup bins.
fn binning_range(list: RecordList, group: u32) -> vec2u {
  return min((group + vec2u(0u, 1u)) * list.records_per_group, vec2u(list.count));
}
