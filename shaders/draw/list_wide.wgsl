// Turns the marks of wide sprites into a list, one invocation a block. The list keeps their order, because blending in
// floating point depends on it.
#import "lib/launch.wgsl"
#import "lib/scan.wgsl"
#import "draw/bins.wgsl"

@group(0) @binding(0) var<storage, read_write> wide: WideMarks;
@group(0) @binding(1) var<storage, read_write> wide_list: WideList;

@compute @workgroup_size(256)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first_word = (group.x * 256u + lane) * MASK_WORDS;
  let end_word = first_word + select(0u, MASK_WORDS, atomicLoad(&wide.counts[group.x]) > 0u);
  var marked = 0u;
  for (var word = first_word; word < end_word; word++) {
    marked += countOneBits(atomicLoad(&wide.bits[word]));
  }
  let scanned = scan(lane, vec2u(marked, select(0u, atomicLoad(&wide.counts[lane]), lane < group.x)));

  var at = scanned.total.y + scanned.before.x;
  for (var word = first_word; word < end_word; word++) {
    for (var bits = atomicExchange(&wide.bits[word], 0u); bits != 0u; bits &= bits - 1u) {
      wide_list.items[at] = word * 32u + firstTrailingBit(bits);
      at++;
    }
  }
  if lane == 0u && group.x == groups.x - 1u {
    let total = scanned.total.x + scanned.total.y;
    wide_list.launch = launch_for(total, total);
  }
}
