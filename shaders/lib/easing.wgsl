// Interpolation between the points of a curve. src/effect/curve.cpp is the same on the CPU.
#import "lib/math.wgsl"

// The inverse lerp of `x` between two knots of a curve, clamped. Equal knots give a step function.
fn inverse_lerp(knots: vec3f, x: f32) -> f32 {
  if is_nan(x) {
    return x;
  }
  return select(saturate((x - knots.x) / (knots.y - knots.x)), step(knots.x, x), knots.y <= knots.x);
}

fn ease_in(t: f32) -> f32 {
  return t * t;
}

fn ease_out(t: f32) -> f32 {
  return t * (2.0 - t);
}

fn ease_in_out(t: f32) -> f32 {
  return t * t * (3.0 - 2.0 * t);
}

// Four consecutive points of a curve, for the span between the middle two. At an end of the curve its point is repeated.
struct SplineSpan {
  knots: vec4f,
  before: vec4f,
  start: vec4f,
  end: vec4f,
  after: vec4f,
}

// The tangent where a span meets a neighbour, times the span's length. It is flat at an extremum, and beside a span of
// no length. Steffen, "A simple method for monotonic interpolation in one dimension", 1990.
fn monotone_tangent(change: vec4f, extent: f32, other_change: vec4f, other_extent: f32) -> vec4f {
  if other_extent <= 0.0 {
    return vec4f();
  }
  let other = other_change * (extent / other_extent);
  let parabola = mix(change, other, extent / (extent + other_extent));
  return (sign(change) + sign(other)) * min(min(abs(change), abs(other)), 0.5 * abs(parabola));
}

// A cubic Hermite spline, for each component. The clamp removes only rounding error.
fn monotone_spline(span: SplineSpan, x: f32) -> vec4f {
  let t = inverse_lerp(span.knots.yzz, x);
  let extents = span.knots.yzw - span.knots.xyz;
  let change = span.end - span.start;
  let first = monotone_tangent(change, extents.y, span.start - span.before, extents.x);
  let last = monotone_tangent(change, extents.y, span.after - span.end, extents.z);
  let y = mix(span.start, span.end, ease_in_out(t)) + t * (1.0 - t) * ((1.0 - t) * first - t * last);
  return clamp(y, min(span.start, span.end), max(span.start, span.end));
}
