// Between clip space and pixels.
#import "shared/particles.wgsl"
#import "lib/math.wgsl"
#import "render/shading/record.wgsl"
#import "render/view.wgsl"

// Homogeneous pixel coordinates: (x w, y w, w), with x and y counted from `origin`.
fn homogeneous_pixel(clip: vec4f, origin: vec2f) -> vec3f {
  let half = 0.5 * vec2f(view.size);
  return vec3f(clip.xy * vec2f(half.x, -half.y) + (half - origin) * clip.w, clip.w);
}

fn pixel_of_clip(clip: vec4f) -> vec2f {
  return (clip.xy / max(clip.w, 1e-12) * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
}

fn is_in_depth_range(clip: vec4f) -> bool {
  return clip.w > 0.0 && clip.z >= 0.0 && clip.z <= clip.w;
}

// The centre of the square of whole pixels that a point covers.
fn snapped_point(center: vec2f) -> vec2f {
  let half = 0.5 * f32(view.point_width);
  return floor(center - (half - 0.5)) + half;
}

// An additive point has one logical pixel's energy, whatever whole number of pixels it covers.
fn point_energy_scale() -> f32 {
  return view.pixel_ratio * view.pixel_ratio / f32(view.point_width * view.point_width);
}

fn near_plane_distance(clip: vec4f) -> f32 {
  return select(clip.z, clip.w - clip.z, view.depth_sign < 0.0);
}

// The inverse of a matrix, by its adjugate.
fn inverse_of(m: mat3x3f) -> mat3x3f {
  return transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

// The signed depth over (x, y, 1) of the plane through a point and two directions in clip space. `homography` maps
// (x, y, 1) to their weights over w.
fn plane_of_depth(first: vec4f, second: vec4f, point: vec4f, homography: mat3x3f) -> vec3f {
  // Far from the camera all depths are nearly the same, so only the difference from this one goes through the matrix.
  let base = select(0.0, saturate(point.z / point.w), point.w > 0.0);
  let differences = vec3f(first.z, second.z, point.z) - base * vec3f(first.w, second.w, point.w);
  return (differences * homography + vec3f(0.0, 0.0, base)) * view.depth_sign;
}

// A record's place on the screen.
struct ScreenBounds {
  origin: vec2f,
  extents: vec2f,
  slab: Slab,
}

fn is_on_screen(bounds: ScreenBounds) -> bool {
  let footprint = footprint_of_box(bounds.origin, bounds.extents);
  return all(footprint.low < footprint.high);
}

// Of a polygon with these corners in clip space, after clipping to the near plane and the viewport. Its origin is a
// whole number of pixels. The slab runs along the line through two points, in homogeneous pixel coordinates.
fn bounds_of_polygon(corners: mat4x4f, first: vec3f, second: vec3f) -> ScreenBounds {
  let normal = normalize_or(vec3f(cross(first, second).xy, 0.0), vec3f(1.0, 0.0, 0.0)).xy;
  // In x, in y, and along the normal.
  var low = vec3f(LARGE_FLOAT);
  var high = vec3f(-LARGE_FLOAT);
  var rest = corners;
  for (var i = 0; i < 4; i++) {
    let distances = vec2f(near_plane_distance(rest[0]), near_plane_distance(rest[1]));
    if any(distances >= vec2f()) {
      let crossing = mix(rest[0], rest[1], distances.x / (distances.x - distances.y));
      let a = pixel_of_clip(select(crossing, rest[0], distances.x >= 0.0));
      let b = pixel_of_clip(select(crossing, rest[1], distances.y >= 0.0));
      low = min(low, min(vec3f(a, dot(a, normal)), vec3f(b, dot(b, normal))));
      high = max(high, max(vec3f(a, dot(a, normal)), vec3f(b, dot(b, normal))));
    }
    rest = mat4x4f(rest[1], rest[2], rest[3], rest[0]);
  }
  let size = vec2f(view.size);
  let diagonal = length(size);
  low = max(low, vec3f(0.0, 0.0, -diagonal));
  high = min(high, vec3f(size, diagonal));
  if any(low >= high) {
    return ScreenBounds();
  }
  let origin = round(0.5 * (low.xy + high.xy));
  let slab = Slab(normal, 0.5 * (low.z + high.z) - dot(origin, normal), 0.5 * (high.z - low.z));
  return ScreenBounds(origin, max(origin - low.xy, high.xy - origin), slab);
}
