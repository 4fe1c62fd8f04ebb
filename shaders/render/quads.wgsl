// Quads for the hardware rasteriser.
#import "render/quad.wgsl"
#import "render/surface.wgsl"

@binding(auto) var<storage> wide_list: WideList;

struct VertexOutput {
  @builtin(position) position: vec4f,
  // `at`, and the least half-sides there.
  @location(0) at_and_least: vec4f,
  @location(1) @interpolate(flat) color: vec4f,
  // The glow and the direction to the light, as half floats.
  @location(2) @interpolate(flat) glow_and_light: vec3u,
  @location(3) @interpolate(flat) threshold: f32,
  @location(4) @interpolate(flat) frames: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  var item = in_order(index / QUAD_VERTICES);
  if BLEND == ADD && view.wide_only != 0u {
    item = wide_list.items[item];
  }
  let sprite = sprite_of(item);
  if !is_visible(sprite) {
    return culled_vertex();
  }
  let at = outer_corner(sprite, quad_corner(index));
  let position = corner_of(sprite, at);
  let glow = min(sprite.material.glow, vec3f(BRIGHTEST));
  let halves = vec3u(pack2x16float(glow.rg), pack2x16float(vec2f(glow.b, sprite.to_light.x)), pack2x16float(sprite.to_light.yz));
  return VertexOutput(position, vec4f(at, sprite.least * position.w), sprite.material.color, halves, sprite.material.threshold, pack_frames(sprite.material));
}

fn material_inputs_at(corner: VertexOutput) -> MaterialInputs {
  let glow = vec3f(unpack2x16float(corner.glow_and_light.x), unpack2x16float(corner.glow_and_light.y).x);
  return unpack_material_inputs(corner.color, vec4f(glow, corner.threshold), corner.frames);
}

fn spot_at(corner: VertexOutput) -> Spot {
  let at = corner.at_and_least.xy;
  return widened(Spot(at, dpdx(at), dpdy(at), corner.position.z * view.depth_sign, 1.0), corner.at_and_least.zw);
}

fn tex_coord_of(corner: VertexOutput) -> TexCoord {
  return tex_coord_at(spot_at(corner));
}

fn color_of(corner: VertexOutput) -> vec4f {
  let to_light = vec3f(unpack2x16float(corner.glow_and_light.y).y, unpack2x16float(corner.glow_and_light.z));
  return color_at(material_inputs_at(corner), to_light, spot_at(corner), vec2u(corner.position.xy));
}
