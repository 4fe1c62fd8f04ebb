// Depth buffer collision: the surfaces that a view's depth shows, in the space that the particles live in.
#import "lib/effect.wgsl"
#import "lib/exact_texture.wgsl"

@binding(auto) var<uniform> collision_view: CollisionView;
@binding(auto) var collision_depth: ExactTexture;

struct Seen {
  exists: bool,
  spot: vec3f,
  outward: vec3f,
}

// Its third number is positive in front of the camera.
fn seen_pixel(place: vec3f) -> vec3f {
  let world = select(place, vec4f(place, 1.0) * world_from_local_at(0.0), LOCAL_SPACE);
  let clip = collision_view.clip_from_world * vec4f(world, 1.0);
  return vec3f((clip.xy / max(clip.w, 1e-20) * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(collision_depth)), clip.w);
}

fn seen_depth(pixel: vec2i) -> f32 {
  return textureLoad(collision_depth, clamp(pixel, vec2i(), vec2i(textureDimensions(collision_depth)) - 1), 0).x;
}

fn unproject(pixel: vec2i, depth: f32) -> vec3f {
  let across = ((vec2f(pixel) + 0.5) / vec2f(textureDimensions(collision_depth)) - 0.5) * vec2f(2.0, -2.0);
  let world = collision_view.world_from_clip * vec4f(across, depth, 1.0);
  return select(world.xyz / world.w, (world / world.w) * inverse_of(world_from_local_at(0.0)), LOCAL_SPACE);
}

// Along the surface, towards the next pixel. Depth is linear across a plane, so the side that keeps to a line is the
// one with no edge in it.
fn tangent_at(pixel: vec2i, depth: f32, next: vec2i) -> vec3f {
  let ahead = seen_depth(pixel + next);
  let behind = seen_depth(pixel - next);
  let bend_ahead = abs(2.0 * ahead - depth - seen_depth(pixel + 2 * next)) + 1e-3 * abs(ahead - depth);
  let bend_behind = abs(2.0 * behind - depth - seen_depth(pixel - 2 * next)) + 1e-3 * abs(behind - depth);
  let has_ahead = all(pixel + next < vec2i(textureDimensions(collision_depth)));
  if has_ahead && (bend_ahead < bend_behind || any(pixel < next)) {
    return unproject(pixel + next, ahead) - unproject(pixel, depth);
  }
  return unproject(pixel, depth) - unproject(pixel - next, behind);
}

fn seen_surface(place: vec3f) -> Seen {
  let is_in_view = place.z > 0.0 && all(place.xy >= vec2f()) && all(place.xy < vec2f(textureDimensions(collision_depth)));
  if collision_view.depth_sign == 0.0 || !is_in_view {
    return Seen();
  }
  let pixel = vec2i(place.xy);
  let depth = seen_depth(pixel);
  let farthest = 0.5 + 0.5 * collision_view.depth_sign;
  if depth == farthest {
    return Seen();
  }
  let spot = unproject(pixel, depth);
  let to_camera = unproject(pixel, 1.0 - farthest) - spot;
  let across = normalize_or(tangent_at(pixel, depth, vec2i(1, 0)), vec3f());
  let down = normalize_or(tangent_at(pixel, depth, vec2i(0, 1)), vec3f());
  let normal = normalize_or(cross(across, down), normalize_or(to_camera, vec3f(0.0, 1.0, 0.0)));
  return Seen(is_finite(sum_of(spot + normal)), spot, select(normal, -normal, dot(normal, to_camera) < 0.0));
}
