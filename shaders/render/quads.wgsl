// Billboards on the hardware rasteriser, by vertex pulling.
#import "render/quad.wgsl"
#import "render/surface.wgsl"

@binding(auto) var<storage> wide_list: WideList;

struct VertexOutput {
  @builtin(position) position: vec4f,
  // Quad coordinates, and the minimum half extents there.
  @location(0) coord_and_min_extent: vec4f,
  @location(1) @interpolate(flat) color: vec4f,
  // The glow and the direction to the light, as half floats.
  @location(2) @interpolate(flat) glow_and_to_light: vec3u,
  @location(3) @interpolate(flat) threshold: f32,
  @location(4) @interpolate(flat) frames: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  var item = sorted_index(index / QUAD_VERTICES);
  if BLEND == ADD && view.wide_only != 0u {
    item = wide_list.items[item];
  }
  let sprite = sprite_of(item);
  if !is_visible(sprite) {
    return culled_vertex();
  }
  let coord = padded_corner(sprite, quad_corner(index));
  let position = clip_position(sprite, coord);
  let glow = min(sprite.material.glow, vec3f(MAX_HALF_FLOAT));
  let packed_halves = vec3u(pack2x16float(glow.rg), pack2x16float(vec2f(glow.b, sprite.to_light.x)), pack2x16float(sprite.to_light.yz));
  return VertexOutput(position, vec4f(coord, sprite.min_extent * position.w), sprite.material.color, packed_halves, sprite.material.threshold, pack_frames(sprite.material));
}

fn material_inputs_at(in: VertexOutput) -> MaterialInputs {
  let glow = vec3f(unpack2x16float(in.glow_and_to_light.x), unpack2x16float(in.glow_and_to_light.y).x);
  return unpack_material_inputs(in.color, vec4f(glow, in.threshold), in.frames);
}

fn quad_sample_of(in: VertexOutput) -> QuadSample {
  let coord = in.coord_and_min_extent.xy;
  return widened(QuadSample(coord, dpdx(coord), dpdy(coord), in.position.z * view.depth_sign, 1.0), in.coord_and_min_extent.zw);
}

fn tex_coord_of(in: VertexOutput) -> TexCoord {
  return tex_coord_at(quad_sample_of(in));
}

fn fragment_color(in: VertexOutput) -> vec4f {
  let to_light = vec3f(unpack2x16float(in.glow_and_to_light.y).y, unpack2x16float(in.glow_and_to_light.z));
  return color_at(material_inputs_at(in), to_light, quad_sample_of(in), vec2u(in.position.xy));
}
