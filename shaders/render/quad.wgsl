// Billboards of any turn, proportion and blend. Both ways of drawing go by this file, which is why their pictures agree.
// A place on a quad, `at`, runs from (-1, -1) at its bottom left to (1, 1).
#import "render/footprint.wgsl"
#import "render/pose.wgsl"

struct Sprite {
  is_visible: bool,
  // In clip space: its centre, and from there to its right and top edges.
  center: vec4f,
  across: vec4f,
  upward: vec4f,
  // In half-sides, and for each unit of clip w: the least that it may be drawn, and how far past that its smoothed
  // edges reach.
  least: vec2f,
  margin: vec2f,
  footprint: Footprint,
  // From (x, y, 1), in pixels from the footprint's first, to (`at`, 1) over clip w.
  homography: mat3x3f,
  material: MaterialInputs,
  // Along its right, its top and its front.
  to_light: vec3f,
  dither: f32,
}

fn is_visible(sprite: Sprite) -> bool {
  return sprite.is_visible;
}

fn pixel_of_clip(clip: vec4f) -> vec2f {
  return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
}

fn corner_of(sprite: Sprite, at: vec2f) -> vec4f {
  return sprite.center + sprite.across * at.x + sprite.upward * at.y;
}

// A streak whose size is in pixels is as wide on the screen at one end as at the other.
const HAS_FIXED_WIDTH = FACING == STRETCH && SIZE_IN_PIXELS;

// A quad that recedes is widened only where it is too thin for the pixels.
fn widening(least: vec2f) -> vec2f {
  if FACING == CAMERA {
    return vec2f(1.0);
  }
  return max(least, vec2f(select(1.0, 1e-6, HAS_FIXED_WIDTH), 1.0));
}

fn reach_at(sprite: Sprite, w: f32) -> vec2f {
  return widening(sprite.least * w) + sprite.margin * select(max(w, 0.0), sprite.center.w, FACING == CAMERA);
}

// The reach is a convex function of w, so straight edges between these corners enclose all that is drawn.
fn outer_corner(sprite: Sprite, sides: vec2<bool>) -> vec2f {
  let at = select(vec2f(-1.0), vec2f(1.0), sides);
  return at * reach_at(sprite, corner_of(sprite, at).w);
}

fn past_near_plane(clip: vec4f) -> f32 {
  return select(clip.z, clip.w - clip.z, view.depth_sign < 0.0);
}

// The low corner and the negated high one, so that a minimum joins two.
fn bounds_of(clip: vec4f) -> vec4f {
  let pixel = pixel_of_clip(vec4f(clip.xyz, max(clip.w, 1e-12)));
  return vec4f(pixel, -pixel);
}

fn footprint_of(sprite: Sprite) -> Footprint {
  return sprite.footprint;
}

// Of what the near plane leaves of it.
fn find_footprint(sprite: Sprite) -> Footprint {
  if FACING == CAMERA {
    // It lies in the screen, at one depth.
    let reach = reach_at(sprite, sprite.center.w);
    let half = (abs(sprite.across.xy) * reach.x + abs(sprite.upward.xy) * reach.y) * vec2f(view.size) * (0.5 / max(sprite.center.w, 1e-12));
    let center = pixel_of_clip(sprite.center);
    if sprite.center.w <= 0.0 || past_near_plane(sprite.center) < 0.0 {
      return Footprint();
    }
    return pixels_between(center - half, center + half);
  }
  var bounds = vec4f(LARGE_FLOAT);
  var previous = corner_of(sprite, outer_corner(sprite, vec2(false, true)));
  for (var i = 0u; i < 4u; i++) {
    let corner = corner_of(sprite, outer_corner(sprite, vec2(i == 1u || i == 2u, i > 1u)));
    let past = past_near_plane(corner);
    if past >= 0.0 {
      bounds = min(bounds, bounds_of(corner));
    }
    if (past >= 0.0) != (past_near_plane(previous) >= 0.0) {
      bounds = min(bounds, bounds_of(mix(corner, previous, past / (past - past_near_plane(previous)))));
    }
    previous = corner;
  }
  return pixels_between(bounds.xy, -bounds.zw);
}

// A pixel's centre, on a quad.
struct Spot {
  at: vec2f,
  // How `at` changes towards the next pixel.
  right: vec2f,
  down: vec2f,
  depth: f32,
  // What widening leaves of the light there; 0 if the pixel misses the quad.
  strength: f32,
}

fn widened(spot: Spot, least: vec2f) -> Spot {
  let scale = 1.0 / widening(least);
  let strength = select(scale.x * scale.y, 1.0, HAS_FIXED_WIDTH);
  return Spot(spot.at * scale, spot.right * scale, spot.down * scale, spot.depth, spot.strength * strength);
}

// Inverts the quad's projection. Measuring from a pixel that is near it keeps a small one precise.
fn find_homography(sprite: Sprite) -> mat3x3f {
  let scale = vec2f(0.5, -0.5) * vec2f(view.size);
  let shift = 0.5 * vec2f(view.size) - (vec2f(sprite.footprint.low) + 0.5);
  let a = vec3f(sprite.across.xy * scale + shift * sprite.across.w, sprite.across.w);
  let b = vec3f(sprite.upward.xy * scale + shift * sprite.upward.w, sprite.upward.w);
  let c = vec3f(sprite.center.xy * scale + shift * sprite.center.w, sprite.center.w);
  return transpose(mat3x3f(cross(b, c), cross(c, a), cross(a, b))) * (1.0 / dot(cross(a, b), c));
}

fn spot_of(sprite: Sprite, pixel: vec2u) -> Spot {
  let h = sprite.homography;
  let projective = h * vec3f(vec2f(pixel - sprite.footprint.low), 1.0);
  if FACING == CAMERA {
    let w = sprite.center.w;
    let at = projective.xy * w;
    let is_hit = all(abs(at) < reach_at(sprite, w)) && sprite.center.z >= 0.0 && sprite.center.z <= w;
    return Spot(at, h[0].xy * w, h[1].xy * w, view.depth_sign * sprite.center.z / w, f32(is_hit && is_finite(at.x + at.y)));
  }
  let w = 1.0 / projective.z;
  let at = projective.xy * w;
  if !(is_finite(at.x + at.y) && w > 0.0 && all(abs(at) < reach_at(sprite, w))) {
    return Spot();
  }
  let clip = corner_of(sprite, at);
  let right = (h[0].xy - at * h[0].z) * w;
  let down = (h[1].xy - at * h[1].z) * w;
  return widened(Spot(at, right, down, view.depth_sign * clip.z / clip.w, f32(clip.z >= 0.0 && clip.z <= clip.w)), sprite.least * w);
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
fn normalise_energy(sprite: Sprite) -> MaterialInputs {
  let widest = select(7u, 10u, view.samples > 1u);
  let footprint = footprint_of(sprite);
  let is_whole = all(footprint.low > vec2u()) && all(footprint.high < view.size);
  let depths = abs(vec2f(past_near_plane(sprite.across), past_near_plane(sprite.upward)));
  let is_clipped = FACING != CAMERA && past_near_plane(sprite.center) < dot(depths, reach_at(sprite, sprite.center.w));
  if BLEND == OPAQUE || IS_POINT || !is_whole || is_clipped || any(footprint.high > footprint.low + widest) {
    return sprite.material;
  }
  var sum = 0.0;
  for (var y = footprint.low.y; y < footprint.high.y; y++) {
    for (var x = footprint.low.x; x < footprint.high.x; x++) {
      let spot = spot_of(sprite, vec2u(x, y));
      if spot.strength > 0.0 {
        sum += coverage(spot) * abs(spot.right.x * spot.down.y - spot.right.y * spot.down.x);
      }
    }
  }
  // One that covers a pixel's centre must still hide that pixel wholly.
  let gain = select(1.0, area_of(1.0) / sum, sum > 0.5 * area_of(1.0));
  return scale_by_coverage(sprite.material, select(gain, 1.0, IS_SORTED && sprite.material.color.a >= 1.0));
}

fn sprite_of(item: u32) -> Sprite {
  let p = interpolated_particle(item);
  if !p.alive {
    return Sprite();
  }
  let attributes = render_attributes_of(p);
  let pose = pose_of(p, attributes);
  var center = view.clip_from_world * vec4f(pose.center, 1.0);
  let center_w = max(abs(center.w), 1e-12);
  let size = attributes.size * size_unit(center_w) * vec2f(1.0, max(attributes.aspect, 0.0));
  center -= view.clip_from_world * vec4f(mat2x3f(pose.across, pose.upward) * (attributes.pivot.xy * size), 0.0);
  // The size of a pixel along each side, where clip w is 1.
  let pixel = foreshortening(pose) / view.pixels_per_unit;
  var ideal = 0.5 * size;
  if IS_POINT {
    let half = 0.5 * f32(view.point_width);
    let snapped = floor(pixel_of_clip(center) - (half - 0.5)) + half;
    center = vec4f((snapped / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0) * center.w, center.zw);
    ideal = half * center_w * pixel;
  }

  // All of it is widened as much as its nearest point needs, and `widening` does the rest. A streak's length counts
  // towards its height, and only its ends are widened.
  var sides = view.clip_from_world * mat2x4f(vec4f(pose.across, 0.0), vec4f(pose.upward, 0.0));
  let streak = view.clip_from_world * vec4f(0.5 * pose.motion, 0.0);
  let tail = vec2f(0.0, 0.5 * pose.tail);
  var w = vec2f(center_w);
  if FACING != CAMERA {
    let nearest = max(center.w - abs(sides[0].w) * ideal.x - abs(sides[1].w * ideal.y + streak.w), 0.0);
    w = select(vec2f(nearest), w, vec2(HAS_FIXED_WIDTH, FACING == STRETCH));
  }
  var radii = max(ideal, LEAST_RADIUS * pixel * w - tail);
  if FACING == CAMERA {
    radii = min(radii, WIDEST_RADIUS * pixel * w);
  }
  var least = LEAST_RADIUS * pixel / radii;
  if FACING == STRETCH {
    least = vec2f(select(least.x, 1.0 / center_w, HAS_FIXED_WIDTH), 0.0);
  }
  var kept = min((ideal + tail) / (radii + tail), vec2f(1.0));
  if FACING == AXIS || FACING == NORMAL {
    let scale = grazing_scale(pose, radii, LEAST_RADIUS * w.x / view.pixels_per_unit);
    sides *= scale;
    kept.x /= determinant(scale);
  }
  var sprite = Sprite(
    true, center, sides[0] * radii.x, sides[1] * radii.y + streak,
    least, edge_margin() * pixel / (radii + tail), Footprint(), mat3x3f(),
    scale_by_coverage(material_inputs_of(attributes), kept.x * kept.y),
    -view.light_direction * mat3x3f(pose.across, pose.upward, pose.front),
    unit_float(p.id * 0x9e3779b9u),
  );
  let is_placed = is_finite(dot(center + sprite.across + sprite.upward, vec4f(1.0)) + dot(least + sprite.margin + kept, vec2f(1.0)));
  let footprint = find_footprint(sprite);
  sprite.footprint = footprint;
  if !all_finite(attributes) || !is_placed || any(ideal + tail <= vec2f()) || is_blank(sprite.material) || any(footprint.low >= footprint.high) {
    return Sprite();
  }
  sprite.homography = find_homography(sprite);
  sprite.material = normalise_energy(sprite);
  return sprite;
}

// A billboard is shaded as a ball would be, unless it has a normal of its own. Where a texture thins out towards the
// light, less is in the light's way.
fn shade_at(material: MaterialInputs, to_light: vec3f, at: vec2f, lookup: TexCoord, texel: vec4f) -> vec3f {
  if !IS_LIT || FACING == NORMAL {
    return lambert(to_light.z);
  }
  var cosine = dot(normalize(vec3f(at, sqrt(max(1.0 - dot(at, at), 0.01)))), to_light);
  if TEXTURED && BLEND != OPAQUE {
    let nearer = TexCoord(lookup.uv + to_light.xy * vec2f(0.05, -0.05), lookup.right, lookup.down);
    cosine += 2.0 * (texel.a - texel_of(material, nearer).a);
  }
  return half_lambert(cosine);
}

fn tex_coord_at(spot: Spot) -> TexCoord {
  let flip = vec2f(0.5, -0.5);
  return TexCoord(spot.at * flip + 0.5, spot.right * flip, spot.down * flip);
}

fn color_at(material: MaterialInputs, to_light: vec3f, spot: Spot, pixel: vec2u) -> vec4f {
  let covered = coverage(spot);
  if !(covered > 0.0) {
    return vec4f();
  }
  let lookup = tex_coord_at(spot);
  let texel = texel_of(material, lookup);
  return shade_material(scale_by_coverage(material, spot.strength), texel, covered, shade_at(material, to_light, spot.at, lookup, texel), pixel, spot.depth);
}

// For compute drawing.
fn light_at(sprite: Sprite, pixel: vec2u) -> vec3f {
  let spot = spot_of(sprite, pixel);
  if !(spot.strength > 0.0) || spot.depth > depth_at(pixel) {
    return vec3f();
  }
  return color_at(sprite.material, sprite.to_light, spot, pixel).rgb;
}
