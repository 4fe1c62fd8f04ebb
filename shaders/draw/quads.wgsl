// Quads for the hardware rasteriser.
#import "draw/quad.wgsl"
#import "draw/surface.wgsl"

@group(0) @binding(9) var<storage> wide_list: WideList;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  var item = in_order(index / QUAD_VERTICES);
  if BLEND == ADD && view.wide_only != 0u {
    item = wide_list.items[item];
  }
  let sprite = sprite_of(item);
  if !is_visible(sprite) {
    return no_corner();
  }
  let at = select(-sprite.reach, sprite.reach, quad_corner(index));
  return corner_with(corner_of(sprite, at), sprite.paint, at, sprite.to_light, vec3f());
}

fn color_of(corner: Corner) -> vec4f {
  let spot = Spot(corner.at, dpdx(corner.at), dpdy(corner.at), corner.position.z * view.depth_sign);
  return color_at(paint_at(corner), corner.shading, spot, vec2u(corner.position.xy));
}
