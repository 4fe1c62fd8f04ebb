// Depth buffer collision: reconstructs surfaces from a view's depth, in simulation space.
#import "lib/effect.wgsl"
#import "lib/exact_texture.wgsl"

@binding(auto) var<uniform> collision_view: CollisionView;
@binding(auto) var collision_depth: UnfilterableTexture;

// A reconstructed surface: `spot` is its position, and `outward` its normal.
struct DepthSurface {
  exists: bool,
  spot: vec3f,
  outward: vec3f,
}

// Projects to pixel coordinates. The third component is clip-space w, which is positive in front of the camera.
fn seen_pixel(position: vec3f) -> vec3f {
  let world = select(position, vec4f(position, 1.0) * world_from_local_at(0.0), LOCAL_SPACE);
  let clip = collision_view.clip_from_world * vec4f(world - collision_view.origin, 1.0);
  return vec3f((clip.xy / max(clip.w, 1e-20) * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(collision_depth)),
    clip.w);
}

fn load_collision_depth(pixel: vec2i) -> f32 {
  return textureLoad(collision_depth, clamp(pixel, vec2i(), vec2i(textureDimensions(collision_depth)) - 1), 0).x;
}

fn unproject(pixel: vec2i, depth: f32) -> vec3f {
  let ndc = ((vec2f(pixel) + 0.5) / vec2f(textureDimensions(collision_depth)) - 0.5) * vec2f(2.0, -2.0);
  let relative = collision_view.world_from_clip * vec4f(ndc, depth, 1.0);
  let world = relative.xyz / relative.w + collision_view.origin;
  return select(world, vec4f(world, 1.0) * affine_inverse(world_from_local_at(0.0)), LOCAL_SPACE);
}

// The surface's tangent towards the next pixel. Depth is linear across a plane, so the side with the smaller second
// difference is the one without a depth discontinuity.
fn tangent_at(pixel: vec2i, depth: f32, next: vec2i) -> vec3f {
  // Favours the smaller depth change where both sides are planar.
  const SLOPE_WEIGHT = 1e-3;
  let ahead = load_collision_depth(pixel + next);
  let behind = load_collision_depth(pixel - next);
  let error_ahead = abs(2.0 * ahead - depth - load_collision_depth(pixel + 2 * next))
    + SLOPE_WEIGHT * abs(ahead - depth);
  let error_behind = abs(2.0 * behind - depth - load_collision_depth(pixel - 2 * next))
    + SLOPE_WEIGHT * abs(behind - depth);
  let has_ahead = all(pixel + next < vec2i(textureDimensions(collision_depth)));
  if has_ahead && (error_ahead < error_behind || any(pixel < next)) {
    return unproject(pixel + next, ahead) - unproject(pixel, depth);
  }
  return unproject(pixel, depth) - unproject(pixel - next, behind);
}

fn seen_surface(projected: vec3f) -> DepthSurface {
  let is_in_view = projected.z > 0.0 && all(projected.xy >= vec2f())
    && all(projected.xy < vec2f(textureDimensions(collision_depth)));
  if collision_view.depth_sign == 0.0 || !is_in_view {
    return DepthSurface();
  }
  let pixel = vec2i(projected.xy);
  let depth = load_collision_depth(pixel);
  let far_depth = 0.5 + 0.5 * collision_view.depth_sign;
  if depth == far_depth {
    return DepthSurface();
  }
  let position = unproject(pixel, depth);
  let to_camera = unproject(pixel, 1.0 - far_depth) - position;
  let tangent_x = normalize_or(tangent_at(pixel, depth, vec2i(1, 0)), vec3f());
  let tangent_y = normalize_or(tangent_at(pixel, depth, vec2i(0, 1)), vec3f());
  let normal = normalize_or(cross(tangent_x, tangent_y), normalize_or(to_camera, vec3f(0.0, 1.0, 0.0)));
  return DepthSurface(is_finite(sum_of(position + normal)), position,
    select(normal, -normal, dot(normal, to_camera) < 0.0));
}
