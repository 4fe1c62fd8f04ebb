#import "shared/view.wgsl"

@binding(auto) var<uniform> viewport_corner: ViewportCorner;

// A fragment's position in the view, which may be only a part of the target.
fn view_pixel(position: vec4f) -> vec2f {
  return position.xy - viewport_corner.pixel;
}
