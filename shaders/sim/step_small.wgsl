// The whole step of small emitters, one workgroup an instance: what plan.wgsl, schedule.wgsl and step.wgsl do for a
// large one. An instance is one segment, and all its blocks have fixed places in the block list.
#import "lib/block_list.wgsl"
#import "sim/planning.wgsl"
#import "sim/spawn.wgsl"
#writes block_list

var<workgroup> death_words: array<u32, SMALL_EMITTER_BLOCKS * MASK_WORDS>;
var<workgroup> deaths_before_word: array<u32, SMALL_EMITTER_BLOCKS * MASK_WORDS>;

// Plans the step, and takes the prefix sum of the last one's deaths.
fn begin_step(s: u32, lane: u32) {
  let words = chunk.segment_blocks * MASK_WORDS;
  if lane < words {
    death_words[lane] = atomicExchange(&deaths[(s - chunk.first_segment) * words + lane], 0u);
  }
  clear_reductions(s, lane);
  workgroupBarrier();
  var sum = 0u;
  for (var word = 0u; word < select(0u, lane, lane < words); word++) {
    sum += countOneBits(death_words[word]);
  }
  deaths_before_word[lane] = sum;
  // The last invocation is the least likely to have had a sum to take.
  if lane == BLOCK_SLOTS - 1u {
    let starting = starts_empty(table.rows[s].instance.flags);
    plan_segment(s, starting, false, 0u, plan_instance(s, free_and_persisting(s, starting)));
  }
  storageBarrier();
  workgroupBarrier();
}

fn step_segment(s: u32, lane: u32) {
  let block = block_of(s, 0u, emissions[s].plan.thinning);
  let first_slot = block.index * BLOCK_SLOTS;
  enter_instance(s);
  begin_bounds(lane);
  // The bodies are in branches, since lavapipe otherwise runs them once more with no invocation active, and can crash.
  let source_count = segments[s].source_count;
  for (var first = 0u; first < source_count; first += BLOCK_SLOTS) {
    let i = first + lane;
    if i < source_count {
      enter_instance(s);
      advance_survivor(block, first_slot + i, vec2u(death_words[i / 32u], deaths_before_word[i / 32u]));
    }
  }
  let births = segments[s].births;
  for (var first = 0u; first < births; first += BLOCK_SLOTS) {
    let birth = first + lane;
    if birth < births {
      enter_instance(s);
      spawn_into_slot(block, first_slot + segments[s].filled - births + birth, birth);
    }
  }
  reduce_bounds(s, lane);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let s = chunk.first_segment + group.x;
  if (table.rows[s].instance.flags & STEPPING) != 0u {
    begin_step(s, lane);
    step_segment(s, lane);
  }
  if lane < chunk.segment_blocks {
    block_list.blocks[group.x * chunk.segment_blocks + lane] = block_of(s, lane, emissions[s].plan.thinning);
  }
  if group.x == 0u && lane == 0u {
    let blocks = groups.x * chunk.segment_blocks;
    block_list.args = indirect_args_for(blocks, blocks * BLOCK_SLOTS);
  }
}
