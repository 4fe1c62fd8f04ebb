// Plain sprites and points for the hardware rasteriser, pulled from the simulation's buffer by their vertex numbers.
#import "render/project.wgsl"

@binding(auto) var<storage> wide_list: WideList;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) center_and_radius: vec3f,
  @location(1) @interpolate(flat) light: vec3f,
  @location(2) @interpolate(flat) layer: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let is_quad = !IS_POINT || view.point_width > 1u;
  var item = select(index, index / QUAD_VERTICES, is_quad);
  if view.wide_only != 0u {
    item = wide_list.items[item];
  }
  let sprite = sprite_of(item);
  if !is_visible(sprite) {
    return VertexOutput(vec4f(2.0, 2.0, 2.0, 1.0), vec3f(), vec3f(), 0u);
  }
  var pixel = sprite.center;
  if is_quad {
    // The quad is the footprint, which faces the camera because it lies in the screen.
    let footprint = covered_by(sprite);
    pixel = vec2f(select(footprint.low, footprint.high, quad_corner(index)));
  }
  let clip = (pixel / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0);
  return VertexOutput(vec4f(clip, abs(sprite.depth), 1.0), vec3f(sprite.center, sprite.radius), sprite.light, sprite.layer);
}

@fragment
fn fragment(corner: VertexOutput) -> @location(0) vec4f {
  if IS_POINT {
    return vec4f(corner.light, 0.0);
  }
  let sprite = Sprite(corner.center_and_radius.xy, corner.center_and_radius.z, 0.0, corner.light, corner.layer, 0.0);
  return vec4f(sprite.light * share_at(sprite, corner.position.xy - sprite.center), 0.0);
}
