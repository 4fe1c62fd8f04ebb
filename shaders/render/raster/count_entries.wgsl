// First kernel of binning: finds the box of each record, in sorted order, and counts the entries at each level.
#import "render/raster/level_sums.wgsl"
#import "render/shading/heap.wgsl"

@binding(auto) var<storage> record_list: RecordList;
@binding(auto) var<storage> record_order: array<vec2u>;
@binding(auto) var<storage, read_write> record_boxes: array<vec2u>;
@binding(auto) var<storage, read_write> group_entries: array<u32>;

@compute @workgroup_size(BINNING_LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x >= record_list.binning_groups.x {
    return;
  }
  let range = binning_range(record_list, group.x);
  let levels = tried_levels();
  var counts = LevelCounts();
  for (var index = range.x + lane; index < range.y; index += BINNING_LANES) {
    let address = record_order[index].y;
    let footprint = footprint_of(heap_vector(address), heap_vector(address + 1u));
    let box = select(vec4u(footprint.low, footprint.high - 1u) / 2u, EMPTY_BOX, any(footprint.low >= footprint.high));
    record_boxes[index] = pack_box(box);
    counts = array(counts[0] + bins_touched(box, levels[0]), counts[1] + bins_touched(box, levels[1]));
  }
  sum_over_workgroup(lane, counts);
  if lane < BIN_LEVELS {
    group_entries[group.x * BIN_LEVELS + lane] = workgroup_sum(lane);
  }
}
