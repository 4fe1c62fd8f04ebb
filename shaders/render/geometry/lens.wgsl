// How far a particle is blurred by depth of field and by motion.
#import "render/geometry/projection.wgsl"

fn max_blur_radius() -> f32 {
  return 0.25 * f32(view.size.y);
}

// The radius of a thin lens's circle of confusion, in pixels.
fn circle_at_distance(distance: f32) -> f32 {
  return min(view.defocus * abs(1.0 - view.focus / max(distance, 1e-12)), max_blur_radius());
}

fn circle_of_confusion(position: vec3f) -> f32 {
  return circle_at_distance(dot(position - view.eye.xyz, view.forward));
}

// In pixels, while the shutter is open.
fn screen_motion(position: vec3f, velocity: vec3f) -> vec2f {
  let now = view.clip_from_world * vec4f(position, 1.0);
  let earlier = view.earlier_clip_from_world * vec4f(position - velocity * view.shutter, 1.0);
  let motion = pixel_of_clip(now) - pixel_of_clip(earlier);
  let is_known = view.shutter > 0.0 && min(now.w, earlier.w) > 0.0 && is_finite(dot(motion, motion));
  return select(vec2f(), motion * min(f32(max(view.size.x, view.size.y)) / max(length(motion), 1e-6), 1.0), is_known);
}

// Less than this many pixels of either counts as none.
const MIN_BLUR = 0.25;

// Its radius is 0 if it is sharp, and otherwise includes the pixel's own.
fn blur_at(position: vec3f, velocity: vec3f) -> Blur {
  let radius = circle_of_confusion(position);
  let motion = screen_motion(position, velocity);
  let moves = length(motion) >= MIN_BLUR;
  return Blur(select(vec2f(), motion, moves), select(0.0, sqrt(radius * radius + 0.4), moves || radius >= MIN_BLUR), 0.0);
}
