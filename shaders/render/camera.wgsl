#import "lib/math.wgsl"
#import "render/view.wgsl"

fn to_camera(position: vec3f) -> vec3f {
  return normalize_or(view.eye.xyz - position * view.eye.w, -view.forward);
}

// -1 where the view is mirrored, as with y down. Textures are then mirrored too, so that they do not appear flipped.
fn handedness() -> f32 {
  return dot(cross(view.up, view.right), view.forward);
}
