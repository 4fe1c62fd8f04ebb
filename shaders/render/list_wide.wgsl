// Stream compaction of the wide sprites' bit mask into a list, one invocation a block. The list keeps storage order,
// because floating-point blending depends on order.
#import "lib/indirect.wgsl"
#import "lib/scan.wgsl"
#import "render/bins.wgsl"

@binding(auto) var<storage, read_write> wide_marks: WideMarks;
@binding(auto) var<storage, read_write> wide_list: WideList;

@compute @workgroup_size(256)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first_word = (group.x * 256u + lane) * MASK_WORDS;
  let end_word = first_word + select(0u, MASK_WORDS, atomicLoad(&wide_marks.counts[group.x]) > 0u);
  var marked = 0u;
  for (var word = first_word; word < end_word; word++) {
    marked += countOneBits(atomicLoad(&wide_marks.bits[word]));
  }
  let scanned = scan(lane, vec2u(marked, select(0u, atomicLoad(&wide_marks.counts[lane]), lane < group.x)));

  var write_index = scanned.total.y + scanned.exclusive.x;
  for (var word = first_word; word < end_word; word++) {
    for (var bits = atomicExchange(&wide_marks.bits[word], 0u); bits != 0u; bits &= bits - 1u) {
      wide_list.items[write_index] = word * 32u + firstTrailingBit(bits);
      write_index++;
    }
  }
  if lane == 0u && group.x == groups.x - 1u {
    let total = scanned.total.x + scanned.total.y;
    wide_list.args = indirect_args_for(total, total);
  }
}
