// Convolves one layer of defocus.wgsl with its disc.
#import "render/splat/defocus.wgsl"
#import "render/splat/fixed_point.wgsl"

@binding(auto) var<uniform> defocus_params: DefocusParams;
@binding(auto) var<storage> accumulator: array<vec4u>;
// Indexed as the accumulator is, less layer 0.
@binding(auto) var<storage, read_write> defocused: array<vec4f>;

const TILE = 16u;
const PADDED_TILE = TILE + 2u * DEFOCUS_MARGIN;

var<workgroup> texels: array<vec3f, PADDED_TILE * PADDED_TILE>;
var<workgroup> has_light: atomic<u32>;

// The result is radiance, where the layer has the energy of each texel's pixels.
@compute @workgroup_size(TILE, TILE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) lane: u32) {
  let info = defocus_layers[defocus_params.layer];
  if lane == 0u {
    atomicStore(&has_light, 0u);
  }
  workgroupBarrier();
  for (var index = lane; index < PADDED_TILE * PADDED_TILE; index += TILE * TILE) {
    let texel = group.xy * TILE + vec2u(index % PADDED_TILE, index / PADDED_TILE) - DEFOCUS_MARGIN;
    var sum = vec4u();
    if all(texel < info.size) {
      sum = accumulator[info.first + texel.y * info.size.x + texel.x];
    }
    texels[index] = radiance_of_sum(sum);
    if any(sum != vec4u()) {
      atomicStore(&has_light, 1u);
    }
  }
  workgroupBarrier();
  let texel_width = f32(1u << info.shift);
  let radius = 0.5 * layer_diameter(defocus_params.layer) / texel_width;
  let reach = select(0, min(i32(radius + 0.5), i32(DEFOCUS_MARGIN)), atomicLoad(&has_light) != 0u);
  var sum = vec4f();
  for (var y = -reach; y <= reach; y++) {
    for (var x = -reach; x <= reach; x++) {
      let at = vec2u(vec2i(local.xy + DEFOCUS_MARGIN) + vec2i(x, y));
      sum += vec4f(texels[at.y * PADDED_TILE + at.x], 1.0) * saturate(radius + 0.5 - length(vec2f(vec2i(x, y))));
    }
  }
  let texel = group.xy * TILE + local.xy;
  if all(texel < info.size) {
    defocused[info.first - defocus_layers[1].first + texel.y * info.size.x + texel.x] = sum / (sum.a * texel_width * texel_width);
  }
}
