// Converts between depth-buffer values and linear depth, the distance along the view axis.
#import "render/view.wgsl"

// The depths have been multiplied by `view.depth_sign`.
fn linear_depths(depths: vec4f) -> vec4f {
  let k = view.distance_from_depth;
  let raw = depths * view.depth_sign;
  return (k.x * raw + k.y) / max(k.z * raw + k.w, vec4f(1e-20));
}

fn linear_depth(depth: f32) -> f32 {
  return linear_depths(vec4f(depth)).x;
}

// Returns a raw depth-buffer value, without `view.depth_sign`.
fn depth_from_distance(distance: f32) -> f32 {
  let k = view.distance_from_depth;
  return saturate((k.y - distance * k.w) / (distance * k.z - k.x));
}
