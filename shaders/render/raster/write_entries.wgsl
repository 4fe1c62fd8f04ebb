// Third kernel of binning: writes the entries, in the records' order. A stable sort by bin follows.
#import "lib/scan.wgsl"
#import "render/raster/bins.wgsl"

@binding(auto) var<storage> record_list: RecordList;
@binding(auto) var<storage> record_order: array<vec2u>;
@binding(auto) var<storage> record_boxes: array<vec2u>;
@binding(auto) var<storage> bin_plan: BinPlan;
@binding(auto) var<storage> group_starts: array<u32, MAX_BINNING_GROUPS>;
@binding(auto) var<storage, read_write> entries: array<vec2u>;

// Where records average more entries than this, invocations take entries in turn, and not a record each.
const MAX_OWN_ENTRIES = 3u;

var<workgroup> first_entries: array<u32, BINNING_LANES>;

fn entry_key(box: vec4u, bin: vec2u) -> u32 {
  let level = bin_plan.level;
  let corner = (bin * TILE_QUADS).xyxy;
  let part = clamp(box >> vec4u(level), corner, corner + (TILE_QUADS - 1u)) - corner;
  return (bin.y * bins_across(level) + bin.x) | dot(part, vec4u(1u << 16u, 1u << 20u, 1u << 24u, 1u << 28u));
}

fn bins_of(box: vec4u) -> vec4u {
  return (box / TILE_QUADS) >> vec4u(bin_plan.level);
}

fn write_own_entries(first: u32, count: u32, box: vec4u, address: u32) {
  let bins = bins_of(box);
  var bin = bins.xy;
  for (var i = 0u; i < count; i++) {
    entries[first + i] = vec2u(entry_key(box, bin), address);
    bin = select(bin + vec2u(1u, 0u), vec2u(bins.x, bin.y + 1u), bin.x == bins.z);
  }
}

// The entry at `index` among those of the workgroup's present records.
fn nth_entry(index: u32, first_record: u32) -> vec2u {
  var owner = 0u;
  for (var step = BINNING_LANES / 2u; step > 0u; step /= 2u) {
    owner += select(0u, step, first_entries[owner + step] <= index);
  }
  let box = unpack_box(record_boxes[first_record + owner]);
  let bins = bins_of(box);
  let nth = index - first_entries[owner];
  let columns = bins.z - bins.x + 1u;
  return vec2u(entry_key(box, bins.xy + vec2u(nth % columns, nth / columns)), record_order[first_record + owner].y);
}

@compute @workgroup_size(BINNING_LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x >= record_list.binning_groups.x {
    return;
  }
  let range = binning_range(record_list, group.x);
  var start = group_starts[group.x];
  for (var first = range.x; first < range.y; first += BINNING_LANES) {
    var box = EMPTY_BOX;
    var address = 0u;
    if first + lane < range.y {
      box = unpack_box(record_boxes[first + lane]);
      address = record_order[first + lane].y;
    }
    let count = bins_touched(box, vec4u(bin_plan.level)).x;
    let scanned = scan(lane, vec2u(count));
    first_entries[lane] = scanned.exclusive.x;
    workgroupBarrier();
    if scanned.total.x <= MAX_OWN_ENTRIES * BINNING_LANES {
      write_own_entries(start + scanned.exclusive.x, count, box, address);
    } else {
      for (var index = lane; index < scanned.total.x; index += BINNING_LANES) {
        entries[start + index] = nth_entry(index, first);
      }
    }
    start += scanned.total.x;
  }
}
