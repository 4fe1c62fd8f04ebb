// Second kernel of a step, one workgroup a segment and one invocation a block: takes the prefix sum of the last step's
// deaths for stream compaction, and lists the blocks that have work for the indirect dispatch.
#import "lib/block_list.wgsl"
#import "lib/scan.wgsl"
#import "lib/segments.wgsl"
#import "sim/emissions.wgsl"
#writes block_list

@binding(auto) var<storage, read_write> deaths: array<array<vec4u, 2>>;
// For each word of the death mask: the word, and the segment's exclusive prefix sum of deaths.
@binding(auto) var<storage, read_write> death_scan: array<vec4u>;

fn popcount4(words: vec4u) -> u32 {
  return dot(countOneBits(words), vec4u(1u));
}

fn write_scan(at: u32, words: vec4u, before: u32) {
  let n = countOneBits(words);
  death_scan[at] = vec4u(words.x, before, words.y, before + n.x);
  death_scan[at + 1u] = vec4u(words.z, before + n.x + n.y, words.w, before + n.x + n.y + n.z);
}

@compute @workgroup_size(SEGMENT_BLOCKS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let s = chunk.first_segment + group.x;
  let stepping = segments[s].stepping != 0u;
  let index = group.x * chunk.segment_blocks + lane;
  let first = lane * BLOCK_SLOTS;

  // Loaded early, so that the scan hides the latency.
  let thinning = emissions[s / chunk.instance_segments].plan.thinning;
  let has_death_mask = stepping && first < segments[s].death_mask_count;
  var words = array<vec4u, 2>();
  if has_death_mask {
    words = deaths[index];
    deaths[index] = array<vec4u, 2>();
  }
  // The blocks of the earlier segments, and in the high half how many of those segments take a step.
  var earlier_blocks = 0u;
  for (var other = lane; other < group.x; other += SEGMENT_BLOCKS) {
    earlier_blocks += segments[chunk.first_segment + other].blocks + (segments[chunk.first_segment + other].stepping << 16u);
  }
  let scanned = scan(lane, vec2u(popcount4(words[0]) + popcount4(words[1]), earlier_blocks));
  if has_death_mask {
    write_scan(index * 4u, words[0], scanned.exclusive.x);
    write_scan(index * 4u + 2u, words[1], scanned.exclusive.x + popcount4(words[0]));
  }

  let blocks = segments[s].blocks;
  let first_block = scanned.total.y & 0xffffu;
  if lane < blocks {
    block_list.blocks[first_block + lane] = block_of(s, lane, thinning);
  }
  if lane == 0u && group.x == groups.x - 1u {
    var args = indirect_args_for(first_block + blocks, (first_block + blocks) * BLOCK_SLOTS);
    args.step_workgroups.x *= u32(stepping || scanned.total.y > 0xffffu);
    block_list.args = args;
  }
}
