// Screen-space bounds, shared by sprites and quads. The generated code declares SHAPE.
#import "lib/math.wgsl"
#import "render/view.wgsl"

// In pixels. A larger sprite is uniform across any screen, and its squared radius would soon overflow.
const MAX_RADIUS = 1e7;

// Pixels from `low` up to, but not including, `high`.
struct Footprint {
  low: vec2u,
  high: vec2u,
}

// The pixels whose centres lie in a rectangle, clipped to the viewport.
fn pixels_between(low: vec2f, high: vec2f) -> Footprint {
  let size = vec2f(view.size);
  return Footprint(vec2u(clamp(floor(low + 0.5), vec2f(), size)), vec2u(clamp(ceil(high - 0.5), vec2f(), size)));
}

// The integral of the shape's coverage, before any widening or antialiasing.
fn shape_integral(radius: f32) -> f32 {
  return radius * radius * select(select(4.0, PI, SHAPE == DISC), PI / 3.0, SHAPE == SOFT);
}
