// Where a billboard lies in the world, and how it is turned.
#import "render/material.wgsl"

// The sides are unit vectors.
struct Pose {
  center: vec3f,
  across: vec3f,
  upward: vec3f,
  front: vec3f,
  // Of one that is stretched: from its tail to its head, and how long that looks at the depth of its centre.
  motion: vec3f,
  tail: f32,
}

// A streak runs along the particle's true path, so it has perspective and the near plane clips it. Its width and its
// ends lie in the screen, or one that came straight at the camera would be seen edge on.
fn stretched(upright: Pose, moved: vec3f, angle: f32) -> Pose {
  var pose = upright;
  pose.center -= 0.5 * moved;
  let to_eye = view.eye.xyz - pose.center * view.eye.w;
  pose.motion = turn_about(to_camera(pose.center) * handedness(), angle) * moved;
  // The direction in which it crosses the screen, which is the same all along a line, even behind the eye.
  let depth = -dot(to_eye, view.forward);
  let seen = pose.motion * depth + to_eye * dot(pose.motion, view.forward);
  pose.tail = length(seen) / max(abs(depth), 1e-12);
  if length(seen) > 1e-5 * length(moved) * length(to_eye) + 1e-15 {
    pose.upward = normalize(seen);
    pose.across = cross(pose.upward, pose.front) * handedness();
  }
  return pose;
}

fn pose_of(p: Particle, attributes: RenderAttributes) -> Pose {
  let center = to_world(vec4f(p.position, 1.0));
  var pose = Pose(center, view.right, view.up, -view.forward, vec3f(), 0.0);
  if FACING == AXIS {
    pose.upward = normalize_or(to_world(vec4f(attributes.axis, 0.0)), view.up);
    pose.across = normalize_or(cross(pose.upward, to_camera(center)) * handedness(), view.right);
    pose.front = cross(pose.across, pose.upward) * handedness();
  } else if FACING == NORMAL {
    let normal = normalize_or(attributes.normal, vec3f(0.0, 0.0, 1.0));
    let level = normalize_or(vec3f(normal.z, 0.0, -normal.x), vec3f(1.0, 0.0, 0.0));
    pose.across = normalize_or(to_world(vec4f(level, 0.0)), level);
    pose.upward = normalize_or(to_world(vec4f(cross(normal, level) * handedness(), 0.0)), level);
    pose.front = faceForward(cross(pose.across, pose.upward), -to_camera(center), cross(pose.across, pose.upward));
  }
  let angle = radians(attributes.rotation + spin_so_far(p, attributes));
  let turn = unit_circle(angle);
  let across = pose.across * turn.x + pose.upward * turn.y;
  pose.upward = pose.upward * turn.x - pose.across * turn.y;
  pose.across = across;
  if FACING == STRETCH {
    return stretched(pose, to_world(vec4f(p.velocity, 0.0)) * clamp(attributes.stretch, 0.0, p.age), angle);
  }
  return pose;
}

const MOST_FORESHORTENING = 16.0;

// By how much each side must be longer to cross as many pixels as it would if it faced the camera.
fn foreshortening(pose: Pose) -> vec2f {
  if FACING == CAMERA || FACING == STRETCH {
    return vec2f(1.0);
  }
  let ray = to_camera(pose.center);
  return 1.0 / max(vec2f(length(cross(ray, pose.across)), length(cross(ray, pose.upward))), vec2f(1.0 / MOST_FORESHORTENING));
}

// A quad that is seen at a grazing angle can be thin although both of its sides look long. This scales its half-sides
// in the direction in which it recedes, until it looks `least` high, though never far towards the eye.
fn grazing_scale(pose: Pose, radii: vec2f, least: f32) -> mat2x2f {
  let ray = to_camera(pose.center);
  let receding = normalize_or(vec3f(ray * mat2x3f(pose.across, pose.upward), 0.0), vec3f()).xy;
  let extent = max(length(receding * radii), 1e-20);
  let room = select(LARGE_FLOAT, 0.25 * distance(view.eye.xyz, pose.center), view.eye.w != 0.0);
  let wanted = min(least / max(abs(dot(ray, pose.front)), 1.0 / MOST_FORESHORTENING), room);
  let growth = receding * max(wanted / extent - 1.0, 0.0);
  return mat2x2f(vec2f(1.0, 0.0) + growth * receding.x, vec2f(0.0, 1.0) + growth * receding.y);
}
