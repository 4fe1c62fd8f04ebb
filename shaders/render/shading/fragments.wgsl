// Where four pixels fall on a record, and how much of them it covers. `x` and `y` are in pixels from its origin.
#import "render/depth.wgsl"
#import "render/shading/flags.wgsl"

struct Fragments {
  // Quad coordinates, from (-1, -1) at the bottom left to (1, 1).
  u: vec4f,
  v: vec4f,
  // Their screen-space derivatives.
  u_dx: vec4f,
  u_dy: vec4f,
  v_dx: vec4f,
  v_dy: vec4f,
  // Of the shape, antialiased; 0 for a pixel that misses.
  coverage: vec4f,
  // What multiplies the shape: 0 where the pixel is hidden, or has no such coordinates.
  visibility: vec4f,
  // Conserves the energy of a part that is widened to the minimum pixel size.
  energy_scale: vec4f,
  depth: vec4f,
  // Ribbons: from 0 at the segment's start to 1 at its end.
  progress: vec4f,
}

// In pixels: the smallest radius at which a shape's total energy barely depends on its subpixel position.
fn min_radius(flags: u32) -> f32 {
  return select(select(0.5, 1.0, has(flags, SOFT_SHAPE)), 0.0, IS_OPAQUE);
}

fn soft_falloff(radius_squared: vec4f) -> vec4f {
  let inside = saturate(1.0 - radius_squared);
  return inside * inside;
}

// Analytic antialiasing: the edges at -1 and 1 ramp over one pixel.
fn edge_coverage(coordinate: vec4f, pixels_per_unit: vec4f) -> vec4f {
  return saturate((1.0 - abs(coordinate)) * pixels_per_unit + 0.5);
}

fn aligned_fragments(flags: u32, inverse_radius: f32, x: vec4f, y: vec4f) -> Fragments {
  var f = Fragments();
  f.u = x * inverse_radius;
  f.v = y * -inverse_radius;
  f.u_dx = vec4f(inverse_radius);
  f.v_dy = vec4f(-inverse_radius);
  f.visibility = vec4f(1.0);
  f.energy_scale = vec4f(1.0);
  let radius = vec4f(1.0 / inverse_radius);
  if has(flags, SOFT_SHAPE) {
    f.coverage = soft_falloff(f.u * f.u + f.v * f.v);
  } else if has(flags, DISC_SHAPE) {
    f.coverage = edge_coverage(sqrt(f.u * f.u + f.v * f.v), radius);
  } else {
    f.coverage = edge_coverage(f.u, radius) * edge_coverage(f.v, radius);
  }
  return f;
}

fn oriented_coverage(flags: u32, f: Fragments) -> vec4f {
  if has(flags, SOFT_SHAPE) {
    return soft_falloff(f.u * f.u + f.v * f.v);
  }
  let square = edge_coverage(f.u, inverseSqrt(f.u_dx * f.u_dx + f.u_dy * f.u_dy))
    * edge_coverage(f.v, inverseSqrt(f.v_dx * f.v_dx + f.v_dy * f.v_dy));
  if !has(flags, DISC_SHAPE) {
    return square;
  }
  // The offset gives the very centre a direction.
  let u = f.u + 1e-6;
  let radius = sqrt(u * u + f.v * f.v);
  let outward_x = u * f.u_dx + f.v * f.v_dx;
  let outward_y = u * f.u_dy + f.v * f.v_dy;
  let disc = edge_coverage(radius, radius * inverseSqrt(outward_x * outward_x + outward_y * outward_y + 1e-36));
  // A thin ellipse's first-order distance is too small beyond its tips.
  return select(vec4f(), disc, square > vec4f());
}

// `matrix` is (du/dx, du/dy, dv/dx, dv/dy).
fn affine_fragments(flags: u32, matrix: vec4f, x: vec4f, y: vec4f) -> Fragments {
  var f = Fragments();
  f.u = matrix.x * x + matrix.y * y;
  f.v = matrix.z * x + matrix.w * y;
  f.u_dx = matrix.xxxx;
  f.u_dy = matrix.yyyy;
  f.v_dx = matrix.zzzz;
  f.v_dy = matrix.wwww;
  f.visibility = vec4f(1.0);
  f.energy_scale = vec4f(1.0);
  f.coverage = oriented_coverage(flags, f);
  return f;
}

struct Perspective {
  // Planes over (x, y, 1), which give u, v and 1, each over clip w.
  u: vec3f,
  v: vec3f,
  one: vec3f,
  // The minimum drawn size, in half extents per unit of clip w.
  min_extent: vec2f,
}

fn plane_at(plane: vec3f, x: vec4f, y: vec4f) -> vec4f {
  return plane.x * x + (plane.y * y + plane.z);
}

// A quad in perspective is widened only where it is below the minimum pixel size. This is the least scale of each axis.
fn min_widening(flags: u32) -> vec2f {
  return vec2f(select(1.0, 1e-6, has(flags, FIXED_WIDTH)), 1.0);
}

fn perspective_fragments(flags: u32, quad: Perspective, x: vec4f, y: vec4f) -> Fragments {
  let inverse_w = plane_at(quad.one, x, y);
  let w = 1.0 / max(inverse_w, vec4f(1e-12));
  let u = plane_at(quad.u, x, y) * w;
  let v = plane_at(quad.v, x, y) * w;
  let u_scale = 1.0 / max(quad.min_extent.x * w, min_widening(flags).xxxx);
  let v_scale = 1.0 / max(quad.min_extent.y * w, vec4f(1.0));
  var f = Fragments();
  f.u = u * u_scale;
  f.v = v * v_scale;
  f.u_dx = (quad.u.x - u * quad.one.x) * (w * u_scale);
  f.u_dy = (quad.u.y - u * quad.one.y) * (w * u_scale);
  f.v_dx = (quad.v.x - v * quad.one.x) * (w * v_scale);
  f.v_dy = (quad.v.y - v * quad.one.y) * (w * v_scale);
  f.energy_scale = select(u_scale * v_scale, vec4f(1.0), has(flags, FIXED_WIDTH));
  // At a grazing angle first-order distances are too small well outside the quad, so its antialiasing margin bounds it.
  // That margin is as wide as the minimum radius.
  let margins = select(quad.min_extent, vec2f(1e12), (quad.min_extent == vec2f()) | vec2(has(flags, FIXED_WIDTH)));
  let max_margin = vec4f(select(3.0, 63.0, IS_OPAQUE));
  let is_hit = (inverse_w > vec4f(1e-12)) & (abs(f.u) < 1.0 + min(margins.x * (w * u_scale), max_margin))
    & (abs(f.v) < 1.0 + min(margins.y * (w * v_scale), max_margin));
  f.visibility = vec4f(inverse_w > vec4f(1e-12));
  f.coverage = select(vec4f(), oriented_coverage(flags, f), is_hit);
  return f;
}

// A ribbon's segment, in homogeneous pixel coordinates: a point of it is mix(start, end, t) + offset × mix(start mitre,
// end mitre, t). Each vec2 holds a value at the start and at the end.
struct RibbonSegment {
  // The lines along the two mitres, over absolute pixel coordinates. Neighbouring segments hold the same bits for the
  // line between them, so each pixel belongs to exactly one. The fourth component scales a line to 1 at the other end.
  start_line: vec4f,
  end_line: vec4f,
  center_line: vec3f,
  // The centre line's value for the mitre vector.
  mitre_across: vec2f,
  w: vec2f,
  mitre_w: vec2f,
  radius: vec2f,
}

fn lerp_ends(ends: vec2f, t: vec4f) -> vec4f {
  return ends.x + (ends.y - ends.x) * t;
}

// The radius in world units at clip-space `w`, widened to the minimum pixel size.
fn drawn_ribbon_radius(flags: u32, ideal: vec4f, w: vec4f) -> vec4f {
  return max(ideal, max(w, vec4f()) * (max(min_radius(flags), 1e-3) / view.pixels_per_unit));
}

// How far past a ribbon's edge antialiasing can reach, in world units along a mitre. `line_length` is that of the normal
// of the mitre's line on the screen. Seen at a grazing angle, a pixel's width is far along it.
fn ribbon_margin(flags: u32, line_length: vec4f, w: vec4f) -> vec4f {
  let facing_pixel = max(w, vec4f()) / view.pixels_per_unit;
  return (edge_margin(flags) + 0.25) * clamp(w * w / max(line_length, vec4f(1e-20)), facing_pixel, 16.0 * facing_pixel);
}

// `u` and its derivatives are those of `progress`.
fn ribbon_fragments(flags: u32, segment: RibbonSegment, origin: vec2f, x: vec4f, y: vec4f) -> Fragments {
  let start = segment.start_line;
  let end = segment.end_line;
  // The origin is a whole number, so these sums are exact.
  let from_start = fma(start.xxxx, x + origin.x, fma(start.yyyy, y + origin.y, start.zzzz)) * start.w;
  let from_end = fma(end.xxxx, x + origin.x, fma(end.yyyy, y + origin.y, end.zzzz)) * end.w;
  let center_w = 1.0 / max(from_start + from_end, vec4f(1e-12));
  let t = saturate(from_start * center_w);

  let across = plane_at(segment.center_line, x, y);
  let mitre_across = lerp_ends(segment.mitre_across, t);
  let inverse_denominator = 1.0 / (mitre_across - across * lerp_ends(segment.mitre_w, t));
  let offset_per_across = lerp_ends(segment.w, t) * inverse_denominator;
  let w = offset_per_across * mitre_across;
  let ideal = lerp_ends(segment.radius, t);
  let inverse_radius = 1.0 / max(drawn_ribbon_radius(flags, ideal, w), vec4f(1e-30));
  let v_per_across = w * inverse_denominator * inverse_radius;

  var f = Fragments();
  f.progress = t;
  f.u = t;
  f.u_dx = ((1.0 - t) * (start.x * start.w) - t * (end.x * end.w)) * center_w;
  f.u_dy = ((1.0 - t) * (start.y * start.w) - t * (end.y * end.w)) * center_w;
  f.v = across * offset_per_across * inverse_radius;
  f.v_dx = segment.center_line.x * v_per_across;
  f.v_dy = segment.center_line.y * v_per_across;
  f.energy_scale = ideal * inverse_radius;
  var coverage = soft_falloff(f.v * f.v);
  if !has(flags, SOFT_SHAPE) {
    coverage = edge_coverage(f.v, inverseSqrt(f.v_dx * f.v_dx + f.v_dy * f.v_dy));
  }
  let margin = ribbon_margin(flags, lerp_ends(vec2f(length(start.xy), length(end.xy)), t), w);
  let is_between_joints = (from_start >= vec4f()) & (from_end > vec4f()) & (w > vec4f());
  let is_hit = is_between_joints & (abs(f.v) < 1.0 + margin * inverse_radius);
  f.visibility = vec4f(is_between_joints);
  f.coverage = select(vec4f(), coverage, is_hit);
  return f;
}
