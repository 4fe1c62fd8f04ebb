// Plain sprites and points on the hardware rasteriser, by vertex pulling from the simulation's buffer.
#import "render/project.wgsl"

@binding(auto) var<storage> wide_list: WideList;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) center_and_radius: vec3f,
  @location(1) @interpolate(flat) radiance: vec3f,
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
    // The quad is the screen-space footprint, so it always faces the camera.
    let footprint = raster_footprint(sprite);
    pixel = vec2f(select(footprint.low, footprint.high, quad_corner(index)));
  }
  let clip = (pixel / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0);
  return VertexOutput(vec4f(clip, abs(sprite.depth), 1.0), vec3f(sprite.center, sprite.radius), sprite.radiance, sprite.layer);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  if IS_POINT {
    return vec4f(in.radiance, 0.0);
  }
  let sprite = Sprite(in.center_and_radius.xy, in.center_and_radius.z, 0.0, in.radiance, in.layer, 0.0);
  return vec4f(sprite.radiance * sprite_weight(sprite, in.position.xy - sprite.center), 0.0);
}
