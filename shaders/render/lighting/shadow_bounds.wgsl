// Finds the bounding box of a draw's casters, in the light's space.
#import "lib/bounds.wgsl"
#import "render/lighting/caster.wgsl"
#import "render/lighting/shadow_grid.wgsl"

var<workgroup> box_keys: array<atomic<u32>, 6>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  // Its optical depth is filtered further than its radius.
  const MARGIN = 1.6;
  var low = vec3u();
  var high = vec3u();
  for (var block = group.x; block < block_list.args.count; block += groups.x) {
    if is_drawn_block(block) {
      let caster = caster_of(block * BLOCK_SLOTS + lane);
      if caster.is_valid {
        let position = caster.position * frame_around(view.light_direction);
        low = max(low, ascending_keys(vec4f(MARGIN * caster.radius - position, 0.0)).xyz);
        high = max(high, ascending_keys(vec4f(MARGIN * caster.radius + position, 0.0)).xyz);
      }
    }
  }
  if lane < 6u {
    atomicStore(&box_keys[lane], 0u);
  }
  workgroupBarrier();
  for (var axis = 0u; axis < 3u; axis++) {
    atomicMax(&box_keys[axis], low[axis]);
    atomicMax(&box_keys[3u + axis], high[axis]);
  }
  workgroupBarrier();
  if lane < 6u {
    atomicMax(&shadow_grid[lane], atomicLoad(&box_keys[lane]));
  }
}
