// What sprites and quads have in common. The generated code declares SHAPE.
#import "lib/math.wgsl"
#import "render/view.wgsl"

// Beyond this a sprite is flat across any screen, and its square would soon overflow.
const WIDEST_RADIUS = 1e7;

// Pixels from `low` up to, but not including, `high`.
struct Footprint {
  low: vec2u,
  high: vec2u,
}

// Those whose centres lie between two corners.
fn pixels_between(low: vec2f, high: vec2f) -> Footprint {
  let size = vec2f(view.size);
  return Footprint(vec2u(clamp(floor(low + 0.5), vec2f(), size)), vec2u(clamp(ceil(high - 0.5), vec2f(), size)));
}

// The integral of the ideal shape.
fn area_of(radius: f32) -> f32 {
  return radius * radius * select(select(4.0, PI, SHAPE == DISC), PI / 3.0, SHAPE == SOFT);
}
