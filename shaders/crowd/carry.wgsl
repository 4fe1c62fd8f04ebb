// Ends the step of a crowd's survivors. Those who seek neighbours go in the grid's order, so that invocations which
// run together read the same ones.
#import "crowd/solved.wgsl"
#import "cloth/pins.wgsl"
#import "sim/advance.wgsl"

@group(0) @binding(10) var<storage> gaps: array<vec2u>;
@group(0) @binding(11) var<storage, read_write> deaths: array<atomic<u32>>;
@group(0) @binding(12) var<storage, read_write> segments: array<Segment>;

fn solved_flight(item: u32, before: Stored) -> Flight {
  var p = before.particle;
  p.position = xyz_of(roll[in_plane(PLACE_PLANE, item)]);
  p.velocity = xyz_of(roll[in_plane(MOTION_PLANE, item)]);
  p.age = age_after(before, 1.0) / STEPS_PER_SECOND;
  _ = settle_pin(before.particle);
  let duty = duty_of(item);
  as_drop = Drop(duty.slack, u32(duty.is_spray));
  move_start = before.particle.position;
  // Its velocity says little about its way here, so it is drawn straight from where it was.
  detour = Detour(move_start, 0.0);
  if HAS_COLLIDERS {
    first_impact = recalled_touch(item);
    if first_impact.was_fatal {
      last_touch = first_impact;
      detour.ago = last_touch.ago;
      p.alive = false;
      p.position = last_touch.point;
      p.velocity = vec3f();
    }
  }
  return Flight(p, p);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var item = id.x;
  if SEEKS_NEIGHBOURS {
    item = grid[2u * id.x].w;
  }
  if item == NOBODY || roll[in_plane(PLACE_PLANE, item)].w == NOBODY {
    return;
  }
  let at = roll[in_plane(PLACE_PLANE, item)].w;
  var block = Block();
  block.index = at / (2u * STATE_ARRAYS * BLOCK_SLOTS);
  block.side = 1u - at / (STATE_ARRAYS * BLOCK_SLOTS) % 2u;
  block.segment = block.index / crowd.segment_blocks;
  block.instance = block.segment / crowd.instance_segments;
  block.thinning.share = 1.0;
  enter_instance(block.instance);
  let before = load_at(at);
  begin_seeking(item, before.particle);

  var flight = Flight();
  if HAS_SOLVER && duty_of(item).is_solved {
    flight = solved_flight(item, before);
  } else {
    flight = fly(before, 1.0);
  }
  let slot = block.index * BLOCK_SLOTS + at % BLOCK_SLOTS;
  land(block, slot - deaths_before(gaps[slot / 32u], slot), before, flight, at, 1.0, true);
}
