// Billboards of any turn, proportion and blend. Both ways of drawing go by this file, which is why their pictures agree.
// A place on a quad, `at`, runs from (-1, -1) at its bottom left to (1, 1).
#import "draw/footprint.wgsl"
#import "draw/paint.wgsl"

struct Sprite {
  is_visible: bool,
  // In clip space: its centre, and from there to its right and top edges.
  center: vec4f,
  across: vec4f,
  upward: vec4f,
  // How far its smoothed edges reach.
  reach: vec2f,
  paint: Paint,
  // Along its right, its top and its front.
  to_light: vec3f,
  dither: f32,
}

fn is_visible(sprite: Sprite) -> bool {
  return sprite.is_visible;
}

// In the world. The sides are unit vectors.
struct Pose {
  center: vec3f,
  across: vec3f,
  upward: vec3f,
  front: vec3f,
  // Added to its height.
  tail: f32,
}

fn pose_of(p: Particle, look: Look) -> Pose {
  let center = to_world(vec4f(p.position, 1.0));
  var pose = Pose(center, view.right, view.up, -view.forward, 0.0);
  if FACING == STRETCH {
    // Only its motion across the screen counts, or one that came straight at the camera would be seen edge on.
    let motion = to_world(vec4f(p.velocity, 0.0)) * clamp(look.stretch, 0.0, p.age);
    let ray = to_camera(center);
    let seen = motion - ray * (dot(motion, view.forward) / min(dot(ray, view.forward), -0.05));
    pose.tail = length(seen);
    pose.center -= 0.5 * seen;
    pose.upward = select(view.up, seen / pose.tail, pose.tail > 1e-5 * length(motion) + 1e-15);
    pose.across = cross(pose.upward, pose.front) * handedness();
  } else if FACING == AXIS {
    pose.upward = normalize_or(to_world(vec4f(look.axis, 0.0)), view.up);
    pose.across = normalize_or(cross(pose.upward, to_camera(center)) * handedness(), view.right);
    pose.front = cross(pose.across, pose.upward) * handedness();
  } else if FACING == NORMAL {
    let normal = normalize_or(look.normal, vec3f(0.0, 0.0, 1.0));
    let level = normalize_or(vec3f(normal.z, 0.0, -normal.x), vec3f(1.0, 0.0, 0.0));
    pose.across = normalize_or(to_world(vec4f(level, 0.0)), level);
    pose.upward = normalize_or(to_world(vec4f(cross(normal, level) * handedness(), 0.0)), level);
    pose.front = faceForward(cross(pose.across, pose.upward), -to_camera(center), cross(pose.across, pose.upward));
  }
  let turn = unit_circle(radians(look.rotation + look.spin * p.age));
  let across = pose.across * turn.x + pose.upward * turn.y;
  pose.upward = pose.upward * turn.x - pose.across * turn.y;
  pose.across = across;
  return pose;
}

fn pixel_of_clip(clip: vec4f) -> vec2f {
  return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
}

fn corner_of(sprite: Sprite, at: vec2f) -> vec4f {
  return sprite.center + sprite.across * at.x + sprite.upward * at.y;
}

fn footprint_of(sprite: Sprite) -> Footprint {
  var low = vec2f(FOREVER);
  var high = vec2f(-FOREVER);
  for (var i = 0u; i < 4u; i++) {
    let corner = corner_of(sprite, select(-sprite.reach, sprite.reach, vec2(i % 2u == 1u, i > 1u)));
    low = select(vec2f(-FOREVER), min(low, pixel_of_clip(corner)), corner.w > 0.0);
    high = select(vec2f(FOREVER), max(high, pixel_of_clip(corner)), corner.w > 0.0);
  }
  return pixels_between(low, high);
}

// A pixel's centre, on a quad.
struct Spot {
  at: vec2f,
  // How `at` changes towards the next pixel.
  right: vec2f,
  down: vec2f,
  depth: f32,
}

// Inverts the quad's projection. Its depth is beyond everything if the pixel does not see the quad's plane.
fn spot_of(sprite: Sprite, pixel: vec2u) -> Spot {
  let per_pixel = vec2f(2.0, -2.0) / vec2f(view.size);
  let seen = (vec2f(pixel) + 0.5) * per_pixel + vec2f(-1.0, 1.0);
  let u = sprite.across.xy - seen * sprite.across.w;
  let v = sprite.upward.xy - seen * sprite.upward.w;
  let inverse = mat2x2f(v.y, -u.y, -v.x, u.x) * (1.0 / (u.x * v.y - u.y * v.x));
  let at = inverse * (seen * sprite.center.w - sprite.center.xy);
  let clip = corner_of(sprite, at);
  let is_seen = is_finite(at.x + at.y) && clip.w > 0.0 && clip.z >= 0.0 && clip.z <= clip.w;
  let depth = select(2.0, view.depth_sign * clip.z / clip.w, is_seen);
  return Spot(at, inverse[0] * (clip.w * per_pixel.x), inverse[1] * (clip.w * per_pixel.y), depth);
}

// Hard edges are smoothed over one pixel.
fn coverage(spot: Spot) -> f32 {
  let squared = dot(spot.at, spot.at);
  if SHAPE == SOFT {
    return saturate(1.0 - squared) * saturate(1.0 - squared);
  }
  if SHAPE == DISC {
    let outward = select(vec2f(1.0, 0.0), spot.at * inverseSqrt(squared), squared > 1e-12);
    return saturate((1.0 - sqrt(squared)) / length(vec2f(dot(outward, spot.right), dot(outward, spot.down))) + 0.5);
  }
  let sides = saturate((1.0 - abs(spot.at)) * inverseSqrt(spot.right * spot.right + spot.down * spot.down) + 0.5);
  return sides.x * sides.y;
}

// Scales a small quad's light to total what the ideal shape's would, wherever it lies among the pixels.
fn evened(sprite: Sprite) -> Paint {
  let widest = select(7u, 10u, view.samples > 1u);
  let footprint = footprint_of(sprite);
  let is_whole = all(footprint.low > vec2u()) && all(footprint.high < view.size);
  if BLEND == OPAQUE || IS_POINT || !is_whole || any(footprint.high > footprint.low + widest) {
    return sprite.paint;
  }
  var sum = 0.0;
  for (var y = footprint.low.y; y < footprint.high.y; y++) {
    for (var x = footprint.low.x; x < footprint.high.x; x++) {
      let spot = spot_of(sprite, vec2u(x, y));
      if all(abs(spot.at) < sprite.reach) {
        sum += coverage(spot) * abs(spot.right.x * spot.down.y - spot.right.y * spot.down.x);
      }
    }
  }
  // One that covers a pixel's centre must still hide that pixel wholly.
  let gain = select(1.0, area_of(1.0) / sum, sum > 0.5 * area_of(1.0));
  return diluted(sprite.paint, select(gain, 1.0, IS_SORTED && sprite.paint.color.a >= 1.0));
}

fn sprite_of(item: u32) -> Sprite {
  let p = particle_shown(item);
  if !p.alive {
    return Sprite();
  }
  let look = look_of(p);
  let pose = pose_of(p, look);
  var center = view.clip_from_world * vec4f(pose.center, 1.0);
  let size = look.size * size_unit(center.w) * vec2f(1.0, max(look.aspect, 0.0));
  center -= view.clip_from_world * vec4f(mat2x3f(pose.across, pose.upward) * (look.pivot.xy * size), 0.0);
  let pixel = max(abs(center.w), 1e-20) / view.pixels_per_unit;
  var ideal = 0.5 * (size + vec2f(0.0, pose.tail));
  if IS_POINT {
    let half = 0.5 * f32(view.point_width);
    let snapped = floor(pixel_of_clip(center) - (half - 0.5)) + half;
    center = vec4f((snapped / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0) * center.w, center.zw);
    ideal = vec2f(half * pixel);
  }
  let radii = clamp(ideal, vec2f(LEAST_RADIUS * pixel), vec2f(WIDEST_RADIUS * pixel));
  var sprite = Sprite(
    true, center,
    view.clip_from_world * vec4f(pose.across * radii.x, 0.0), view.clip_from_world * vec4f(pose.upward * radii.y, 0.0),
    1.0 + edge_margin() * pixel / radii,
    diluted(paint_of(look), min(ideal.x / radii.x, 1.0) * min(ideal.y / radii.y, 1.0)),
    -view.light_direction * mat3x3f(pose.across, pose.upward, pose.front),
    unit_float(p.id * 0x9e3779b9u),
  );
  let is_ahead = center.w + abs(sprite.across.w) + abs(sprite.upward.w) > 0.0;
  let is_placed = is_finite(dot(center + sprite.across + sprite.upward, vec4f(1.0)) + ideal.x + ideal.y);
  let footprint = footprint_of(sprite);
  if !is_sound(look) || !is_placed || !is_ahead || any(ideal <= vec2f()) || is_blank(sprite.paint) || any(footprint.low >= footprint.high) {
    return Sprite();
  }
  sprite.paint = evened(sprite);
  return sprite;
}

// A billboard is shaded as a ball would be, unless it has a normal of its own. Where a texture thins out towards the
// light, less is in the light's way.
fn shade_at(paint: Paint, to_light: vec3f, at: vec2f, lookup: Lookup, texel: vec4f) -> vec3f {
  if !IS_LIT || FACING == NORMAL {
    return hard_shade(to_light.z);
  }
  var cosine = dot(normalize(vec3f(at, sqrt(max(1.0 - dot(at, at), 0.01)))), to_light);
  if TEXTURED && BLEND != OPAQUE {
    let nearer = Lookup(lookup.uv + to_light.xy * vec2f(0.05, -0.05), lookup.right, lookup.down);
    cosine += 2.0 * (texel.a - texel_of(paint, nearer).a);
  }
  return soft_shade(cosine);
}

fn color_at(paint: Paint, to_light: vec3f, spot: Spot, pixel: vec2u) -> vec4f {
  let covered = coverage(spot);
  if !(covered > 0.0) {
    return vec4f();
  }
  let flip = vec2f(0.5, -0.5);
  let lookup = Lookup(spot.at * flip + 0.5, spot.right * flip, spot.down * flip);
  let texel = texel_of(paint, lookup);
  return painted(paint, texel, covered, shade_at(paint, to_light, spot.at, lookup, texel), pixel, spot.depth);
}

// For compute drawing.
fn light_at(sprite: Sprite, pixel: vec2u) -> vec3f {
  let spot = spot_of(sprite, pixel);
  if !all(abs(spot.at) < sprite.reach) || spot.depth > depth_at(pixel) {
    return vec3f();
  }
  return color_at(sprite.paint, sprite.to_light, spot, pixel).rgb;
}
