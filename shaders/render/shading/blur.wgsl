// Depth of field and motion blur of one record, in closed form.
//
// Along each of its axes, a shape of half width a under a kernel of half width b is a plateau of half width max(a, b),
// with edges that ramp over ±min(a, b). As the kernel takes over, the outline becomes the lens's disc. Its height keeps
// the shape's energy. Motion then averages that along a line, over only the interval in which the pixel is inside it.
#import "render/shading/fragments.wgsl"
#import "render/shading/record.wgsl"

struct BlurredShape {
  // In quad coordinates: the half widths of the kernel and of the plateau.
  kernel: vec2f,
  plateau: vec2f,
  // These are in half widths of the plateau: the ramps, the pixels' positions, and their motion.
  ramp: vec2f,
  u: vec4f,
  v: vec4f,
  motion: vec2f,
  // The heights of its square and round parts.
  heights: vec2f,
}

fn blurred_shape(flags: u32, blur: Blur, f: Fragments) -> BlurredShape {
  // The soft shape, (1 - r²)², as a plateau and a ramp.
  const SOFT_PROFILE = vec2f(0.55, 0.45);
  let is_soft = has(flags, SOFT_SHAPE);
  let is_round = has(flags, SOFT_SHAPE | DISC_SHAPE);
  let du = vec2f(f.u_dx.x, f.u_dy.x);
  let dv = vec2f(f.v_dx.x, f.v_dy.x);
  let own = select(vec2f(1.0, 0.0), SOFT_PROFILE, is_soft);
  var shape = BlurredShape();
  shape.kernel = blur.radius * vec2f(select(length(du), 0.0, has(flags, RIBBON)), length(dv));
  let narrower = min(shape.kernel, own.xx);
  let ramp = sqrt(narrower * narrower + own.y * own.y);
  shape.plateau = max(max(shape.kernel, own.xx), ramp);
  shape.ramp = max(ramp / shape.plateau, vec2f(1e-4));
  shape.u = select(f.u, vec4f(), has(flags, RIBBON)) / shape.plateau.x;
  shape.v = f.v / shape.plateau.y;
  // Along a ribbon, each segment moves into the place of the next.
  shape.motion = vec2f(select(dot(du, blur.motion), 0.0, has(flags, RIBBON)), dot(dv, blur.motion)) / shape.plateau;
  if has(flags, RIBBON) {
    shape.heights.x = select(1.0, 8.0 / 15.0, is_soft) / shape.plateau.y;
    return shape;
  }
  let roundness = select(smoothstep(0.4, 0.8, min(shape.kernel.x, shape.kernel.y)), 1.0, is_round);
  let integral = select(select(4.0, PI, is_round), PI / 3.0, is_soft) / (shape.plateau.x * shape.plateau.y);
  shape.heights = integral * vec2f((1.0 - roundness) / 4.0, roundness / (PI * (1.0 + 0.1 * dot(shape.ramp, shape.ramp))));
  return shape;
}

fn ramp_down(distance: vec4f, ramp: vec4f) -> vec4f {
  let x = saturate(0.5 + 0.5 * (1.0 - distance) / ramp);
  return x * x * (3.0 - 2.0 * x);
}

// `times` run from -0.5 to 0.5 while the shutter is open.
fn blurred_coverage(shape: BlurredShape, times: vec4f) -> vec4f {
  let u = shape.u + times * shape.motion.x;
  let v = shape.v + times * shape.motion.y;
  let squared = u * u + v * v + 1e-12;
  let ramps = shape.ramp * shape.ramp;
  var coverage = shape.heights.y * ramp_down(sqrt(squared), sqrt((ramps.x * (u * u + 1e-12) + ramps.y * v * v) / squared));
  if shape.heights.x > 0.0 {
    coverage += shape.heights.x * ramp_down(abs(u), shape.ramp.xxxx) * ramp_down(abs(v), shape.ramp.yyyy);
  }
  return coverage;
}

// The first and last times at which each pixel is inside the outline with these half widths. They are equal if it never is.
fn times_inside(shape: BlurredShape, half_widths: vec2f) -> mat2x4f {
  let scale = 1.0 / max(half_widths, vec2f(1e-4));
  let u = shape.u * scale.x;
  let v = shape.v * scale.y;
  let motion = select(shape.motion * scale, vec2f(1e-6), abs(shape.motion * scale) < vec2f(1e-6));
  let nearest = -(u * motion.x + v * motion.y) / dot(motion, motion);
  let miss = (u * motion.y - v * motion.x) / length(motion);
  let half_chord = sqrt(max(1.0 - miss * miss, vec4f())) / length(motion);
  var first = nearest - half_chord;
  var last = nearest + half_chord;
  if shape.heights.x > 0.0 {
    // The slab method.
    let half = abs(1.0 / motion);
    first = max(-u / motion.x - half.x, -v / motion.y - half.y);
    last = max(min(-u / motion.x + half.x, -v / motion.y + half.y), first);
  }
  return mat2x4f(clamp(first, vec4f(-0.5), vec4f(0.5)), clamp(last, vec4f(-0.5), vec4f(0.5)));
}

// By two-point Gauss quadrature.
fn coverage_between(shape: BlurredShape, first: vec4f, last: vec4f) -> vec4f {
  const NODE = 0.211324865;
  return 0.5 * (last - first) * (blurred_coverage(shape, mix(first, last, NODE)) + blurred_coverage(shape, mix(last, first, NODE)));
}

// The mean while the shutter is open. The ramps get samples of their own, since they can be a small part of `outer`.
fn swept_coverage(shape: BlurredShape, outer: mat2x4f) -> vec4f {
  // A pixel on a ramp that runs along the motion still has a plateau between the other two.
  let inner = times_inside(shape, select(1.0 - shape.ramp, 1.0 + shape.ramp, vec2(shape.heights.x > 0.0) & (abs(shape.motion) < 0.25 * abs(shape.motion.yx))));
  let middle = 0.5 * (outer[0] + outer[1]);
  let first = select(middle, inner[0], inner[1] > inner[0]);
  let last = select(middle, inner[1], inner[1] > inner[0]);
  return coverage_between(shape, outer[0], first) + coverage_between(shape, first, last) + coverage_between(shape, last, outer[1]);
}

// Moves the fragments to the middle of the part of the quad that the kernel covers at `times`.
fn fragments_at(unblurred: Fragments, shape: BlurredShape, times: vec4f, is_ribbon: bool) -> Fragments {
  let u = (shape.u + times * shape.motion.x) * shape.plateau.x;
  let v = (shape.v + times * shape.motion.y) * shape.plateau.y;
  let one = vec4f(1.0);
  var f = unblurred;
  f.u = select(0.5 * (clamp(u - shape.kernel.x, -one, one) + clamp(u + shape.kernel.x, -one, one)), f.u, is_ribbon);
  f.v = 0.5 * (clamp(v - shape.kernel.y, -one, one) + clamp(v + shape.kernel.y, -one, one));
  return f;
}
