// Between the depth buffer's numbers and distance along the view.
#import "render/view.wgsl"

// `depth` has been multiplied by the view's sign.
fn distance_at(depth: f32) -> f32 {
  let ratio = view.distance_from_depth.xz * (depth * view.depth_sign) + view.distance_from_depth.yw;
  return ratio.x / max(ratio.y, 1e-20);
}

// As the depth buffer holds it.
fn depth_for(distance: f32) -> f32 {
  let k = view.distance_from_depth;
  return saturate((k.y - distance * k.w) / (distance * k.z - k.x));
}
