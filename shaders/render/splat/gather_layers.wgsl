// Upsamples the convolved layers of defocus.wgsl, and adds them to the accumulator's own pixels.
#import "render/splat/accumulate.wgsl"
#import "render/splat/defocus.wgsl"

@binding(auto) var<storage> defocused: array<vec4f>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= view.size) {
    return;
  }
  var sum = vec4f();
  for (var layer = 1u; layer < DEFOCUS_LAYERS; layer++) {
    let info = defocus_layers[layer];
    let position = layer_position(layer, vec2f(id.xy) + 0.5) - 0.5;
    let t = fract(position);
    let at = info.first - defocus_layers[1].first + u32(position.y) * info.size.x + u32(position.x);
    sum += mix(mix(defocused[at], defocused[at + 1u], t.x), mix(defocused[at + info.size.x], defocused[at + info.size.x + 1u], t.x), t.y);
  }
  accumulate(id.xy, min(sum.rgb, vec3f(MAX_HALF_FLOAT)), 0.5);
}
