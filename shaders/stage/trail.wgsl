// Fades the trails and adds this frame's light. They are kept in full floats, in which a slow fade does not stall.
#import "shared/stage.wgsl"
#import "lib/math.wgsl"

@binding(auto) var<uniform> weights: TrailWeights;
@binding(auto) var light: texture_2d<f32>;
@binding(auto) var history: texture_2d<f32>;
@binding(auto) var next_history: texture_storage_2d<rgba32float, write>;
@binding(auto) var shown: texture_storage_2d<rgba16float, write>;

// Far below the least that a half float can show; it lets a trail end at exactly zero.
const FAINTEST = 1e-10;

fn history_at(pixel: vec2u) -> vec4f {
  let place = (vec2f(pixel) + 0.5) * weights.scale + weights.offset;
  if any(place < vec2f()) || any(place >= vec2f(textureDimensions(history))) {
    return vec4f();
  }
  return textureLoad(history, vec2u(place), 0);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(light)) {
    return;
  }
  let fresh = min(textureLoad(light, id.xy, 0), vec4f(BRIGHTEST));
  var shares = vec2f(weights.history, weights.light);
  if fresh.a > 1e-4 {
    // What hides the scene hides the trails too, at every tick.
    let left = max((1.0 - weights.fade) * (1.0 - fresh.a), 1e-20);
    let kept = pow(left, weights.ticks);
    shares = vec2f(kept, (1.0 - kept) / (1.0 - left));
  }
  let sum = history_at(id.xy) * shares.x + fresh * shares.y;
  let kept = select(sum, vec4f(), sum < vec4f(FAINTEST));
  textureStore(next_history, id.xy, kept);
  textureStore(shown, id.xy, min(kept, vec4f(BRIGHTEST)));
}
