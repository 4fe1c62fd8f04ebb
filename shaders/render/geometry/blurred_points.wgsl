// Dense additive points under depth of field and motion blur. Each is a row of samples along its motion, in the layers of
// render/splat/defocus.wgsl.
#import "render/counters.wgsl"
#import "render/geometry/lens.wgsl"
#import "render/geometry/point.wgsl"
#import "render/splat/accumulate.wgsl"
#import "render/splat/defocus.wgsl"

// A streak that needs more has gaps.
const MAX_SAMPLES = 128.0;

struct Streak {
  // In pixels: where it starts, and its motion.
  path: vec4f,
  // Of all its samples together.
  radiance: vec3f,
  depth: f32,
  // The fraction is the share of the next layer.
  layer: f32,
  dither: f32,
}

var<workgroup> streaks: array<Streak, BLOCK_SLOTS>;

fn streak_of(point: Point) -> Streak {
  if !point.is_visible {
    return Streak();
  }
  let motion = screen_motion(point.position, point.velocity);
  let width = f32(view.point_width);
  let defocus = 2.0 * circle_of_confusion(point.position);
  let layer = layer_of_diameter(sqrt(defocus * defocus + width * width));
  // Half of the points then need only one layer.
  let sharpened = floor(layer) + saturate(2.0 * fract(layer) - 0.5);
  return Streak(vec4f(point.pixel - 0.5 * motion, motion), point.radiance * width * width, point.depth, sharpened, point.dither);
}

// One channel of the part of a streak that is in one layer.
fn add_streak(streak: Streak, layer: u32, radiance: f32, channel: u32) {
  let info = defocus_layers[layer];
  let spacing = max(0.5 * layer_diameter(layer), 1.0);
  let samples = clamp(ceil(max(abs(streak.path.z), abs(streak.path.w)) / spacing), 1.0, MAX_SAMPLES);
  let each = min(radiance / samples, MAX_HALF_FLOAT);
  let carries = floor(each / CARRY_VALUE);
  let units = u32((each - carries * CARRY_VALUE) * FIXED_POINT_SCALE + streak.dither);
  // Jittered sampling, so that many streaks sum to an even one.
  for (var index = fract(64.0 * streak.dither); index < samples; index += 1.0) {
    let pixel = streak.path.xy + streak.path.zw * (index / samples);
    let position = layer_position(layer, pixel);
    let is_inside = all(position >= vec2f()) && all(position < vec2f(info.size));
    if is_inside && streak.depth <= depth_at(vec2u(clamp(pixel, vec2f(), vec2f(view.size - 1u)))) {
      let word = 4u * (info.first + u32(position.y) * info.size.x + u32(position.x)) + channel;
      let all_carries = u32(carries) + u32(fetch_add(word, units) > ~units);
      if all_carries != 0u {
        add_carries(word, all_carries);
      }
    }
  }
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if group.x == 0u && lane == 0u {
    report_overdraw(f32(block_list.args.count * BLOCK_SLOTS));
  }
  for (var block = group.x; block < block_list.args.count; block += groups.x) {
    if !is_drawn_block(block) {
      continue;
    }
    streaks[lane] = streak_of(point_of(block * BLOCK_SLOTS + lane));
    workgroupBarrier();
    // Adjacent invocations take the channels of one point, so that its three atomics coalesce.
    for (var task = lane; task < 3u * BLOCK_SLOTS; task += BLOCK_SLOTS) {
      let streak = streaks[task / 3u];
      let radiance = streak.radiance[task % 3u];
      for (var layer = floor(streak.layer); layer < streak.layer + 1.0 && radiance > 0.0; layer += 1.0) {
        add_streak(streak, u32(layer), radiance * (1.0 - abs(streak.layer - layer)), task % 3u);
      }
    }
    workgroupBarrier();
  }
}
