// The position and orientation in world space of a billboard that does not simply face the camera.
#import "render/geometry/material.wgsl"

// `right`, `up` and `normal` are unit vectors.
struct Pose {
  center: vec3f,
  right: vec3f,
  up: vec3f,
  normal: vec3f,
  // Stretched billboards: the vector from tail to head, and its projected length at the centre's depth.
  motion: vec3f,
  streak_length: f32,
}

// A velocity-stretched billboard runs along the particle's 3D path, so it has perspective and the near plane clips it.
// Its width and end caps are screen-aligned, or one moving straight at the camera would be seen edge on.
fn stretched(unstretched: Pose, displacement: vec3f, angle: f32) -> Pose {
  var pose = unstretched;
  pose.center -= 0.5 * displacement;
  let to_eye = view.eye.xyz - pose.center * view.eye.w;
  pose.motion = turn_about(to_camera(pose.center) * handedness(), angle) * displacement;
  // Its screen-space direction, which is constant along a line, even behind the eye.
  let depth = -dot(to_eye, view.forward);
  let projected = pose.motion * depth + to_eye * dot(pose.motion, view.forward);
  pose.streak_length = length(projected) / max(abs(depth), 1e-12);
  if length(projected) > 1e-5 * length(displacement) * length(to_eye) + 1e-15 {
    pose.up = normalize(projected);
    pose.right = cross(pose.up, pose.normal) * handedness();
  }
  return pose;
}

// Radians anticlockwise.
fn angle_of(p: Particle, attributes: RenderAttributes) -> f32 {
  return radians(attributes.rotation + accumulated_spin(p, attributes));
}

// The right and up of a billboard that has a `normal`, or tumbles. Keeping it upright would flip it as its normal passed
// straight up, so one whose normal moves takes the shortest arc from +z.
fn flat_axes(p: Particle, attributes: RenderAttributes) -> mat2x3f {
  let normal = normalize_or(attributes.normal, vec3f(0.0, 0.0, 1.0));
  var right = normalize_or(vec3f(normal.z, 0.0, -normal.x), vec3f(1.0, 0.0, 0.0));
  if NORMAL_VARIES {
    let away = normalize_or(vec3f(normal.xy, 0.0), vec3f(0.0, 1.0, 0.0));
    right = vec3f(1.0, 0.0, 0.0) + away.x * vec3f(away.xy * (normal.z - 1.0), -length(normal.xy));
  }
  let axes = mat2x3f(right, cross(normal, right));
  if TUMBLES {
    return matrix_of_quaternion(spin_quaternion(vec4f(0.0, 0.0, 0.0, 1.0), attributes.tumble, p.age)) * (rotation_of(attributes.tilt) * axes);
  }
  return axes;
}

fn pose_of(p: Particle, attributes: RenderAttributes) -> Pose {
  let center = to_world(vec4f(p.position, 1.0));
  var pose = Pose(center, view.right, view.up, -view.forward, vec3f(), 0.0);
  if FACING == AXIS {
    pose.up = normalize_or(to_world(vec4f(attributes.axis, 0.0)), view.up);
    pose.right = normalize_or(cross(pose.up, to_camera(center)) * handedness(), view.right);
    pose.normal = cross(pose.right, pose.up) * handedness();
  } else if FACING == NORMAL {
    let axes = flat_axes(p, attributes);
    pose.right = normalize_or(to_world(vec4f(axes[0], 0.0)), axes[0]);
    pose.up = normalize_or(to_world(vec4f(axes[1] * handedness(), 0.0)), axes[0]);
    pose.normal = faceForward(cross(pose.right, pose.up), -to_camera(center), cross(pose.right, pose.up));
  }
  let angle = angle_of(p, attributes);
  let turn = cos_sin(angle);
  let right = pose.right * turn.x + pose.up * turn.y;
  pose.up = pose.up * turn.x - pose.right * turn.y;
  pose.right = right;
  if FACING == STRETCH {
    return stretched(pose, to_world(vec4f(p.velocity, 0.0)) * clamp(attributes.stretch, 0.0, p.age), angle);
  }
  return pose;
}

const MAX_FORESHORTENING = 16.0;

// The factor by which each side must grow to span as many pixels as it would if it faced the camera.
fn foreshortening(pose: Pose) -> vec2f {
  if FACING == STRETCH {
    return vec2f(1.0);
  }
  let ray = to_camera(pose.center);
  return 1.0 / max(vec2f(length(cross(ray, pose.right)), length(cross(ray, pose.up))), vec2f(1.0 / MAX_FORESHORTENING));
}

// At a grazing angle a quad can be thin on screen although both its sides project long. This scales its half extents
// along the receding direction until its projected radius is `min_radius`, limited so that it stays clear of the eye.
fn grazing_scale(pose: Pose, radii: vec2f, min_radius: f32) -> mat2x2f {
  let ray = to_camera(pose.center);
  let receding = normalize_or(vec3f(ray * mat2x3f(pose.right, pose.up), 0.0), vec3f()).xy;
  let extent = max(length(receding * radii), 1e-20);
  let max_extent = select(LARGE_FLOAT, 0.25 * distance(view.eye.xyz, pose.center), view.eye.w != 0.0);
  let target_extent = min(min_radius / max(abs(dot(ray, pose.normal)), 1.0 / MAX_FORESHORTENING), max_extent);
  let growth = receding * max(target_extent / extent - 1.0, 0.0);
  return mat2x2f(vec2f(1.0, 0.0) + growth * receding.x, vec2f(0.0, 1.0) + growth * receding.y);
}
