// Feedback trails: decays the history and adds this frame. The history is 32-bit, since a slow fade stalls in half
// floats.
#import "shared/stage.wgsl"
#import "lib/math.wgsl"

@binding(auto) var<uniform> weights: TrailWeights;
@binding(auto) var light: texture_2d<f32>;
@binding(auto) var history: texture_2d<f32>;
@binding(auto) var next_history: texture_storage_2d<rgba32float, write>;
@binding(auto) var trail_output: texture_storage_2d<rgba16float, write>;

// Far below the smallest half float. Flushing to zero here lets a trail end exactly.
const FLUSH_THRESHOLD = 1e-10;

fn history_at(pixel: vec2u) -> vec4f {
  let position = (vec2f(pixel) + 0.5) * weights.scale + weights.offset;
  if any(position < vec2f()) || any(position >= vec2f(textureDimensions(history))) {
    return vec4f();
  }
  return textureLoad(history, vec2u(position), 0);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(light)) {
    return;
  }
  let current = min(textureLoad(light, id.xy, 0), vec4f(MAX_HALF_FLOAT));
  var blend = vec2f(weights.history, weights.light);
  if current.a > 1e-4 {
    // Particles that occlude the scene also occlude the trails, at every tick. The new frame's weight is a geometric
    // series.
    let retention = max((1.0 - weights.fade) * (1.0 - current.a), 1e-20);
    let decay = pow(retention, weights.ticks);
    blend = vec2f(decay, (1.0 - decay) / (1.0 - retention));
  }
  let sum = history_at(id.xy) * blend.x + current * blend.y;
  let trail = select(sum, vec4f(), sum < vec4f(FLUSH_THRESHOLD));
  textureStore(next_history, id.xy, trail);
  textureStore(trail_output, id.xy, min(trail, vec4f(MAX_HALF_FLOAT)));
}
