// Fades the trails and adds this frame's light. They are kept in full floats, in which a slow fade does not stall.
#import "shared/stage.wgsl"
#import "lib/math.wgsl"

@group(0) @binding(0) var<uniform> weights: TrailWeights;
@group(0) @binding(1) var light: texture_2d<f32>;
@group(0) @binding(2) var history: texture_2d<f32>;
@group(0) @binding(3) var next_history: texture_storage_2d<rgba32float, write>;
@group(0) @binding(4) var shown: texture_storage_2d<rgba16float, write>;

// Far below the least that a half float can show; it lets a trail end at exactly zero.
const FAINTEST = 1e-10;

fn history_at(pixel: vec2u) -> vec3f {
  let place = (vec2f(pixel) + 0.5) * weights.scale + weights.offset;
  if any(place < vec2f()) || any(place >= vec2f(textureDimensions(history))) {
    return vec3f();
  }
  return textureLoad(history, vec2u(place), 0).rgb;
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(light)) {
    return;
  }
  let fresh = min(textureLoad(light, id.xy, 0).rgb, vec3f(BRIGHTEST));
  let sum = history_at(id.xy) * weights.history + fresh * weights.light;
  let kept = vec4f(select(sum, vec3f(), sum < vec3f(FAINTEST)), 0.0);
  textureStore(next_history, id.xy, kept);
  textureStore(shown, id.xy, min(kept, vec4f(BRIGHTEST)));
}
