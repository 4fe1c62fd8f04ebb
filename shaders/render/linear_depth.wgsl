// Converts between depth-buffer values and linear depth, the distance along the view axis.
#import "render/view.wgsl"

// `depth` has been multiplied by `view.depth_sign`.
fn linear_depth(depth: f32) -> f32 {
  let ratio = view.distance_from_depth.xz * (depth * view.depth_sign) + view.distance_from_depth.yw;
  return ratio.x / max(ratio.y, 1e-20);
}

// Returns a raw depth-buffer value, without `view.depth_sign`.
fn depth_from_distance(distance: f32) -> f32 {
  let k = view.distance_from_depth;
  return saturate((k.y - distance * k.w) / (distance * k.z - k.x));
}
