// Billboards of any rotation, aspect and blend mode. The compute and hardware rasterisers share this file, so their
// images agree. Quad coordinates, `coord`, run from (-1, -1) at the bottom left to (1, 1).
#import "render/footprint.wgsl"
#import "render/pose.wgsl"

struct Sprite {
  is_visible: bool,
  // In clip space: its centre, and from there to its right and top edges.
  center: vec4f,
  x_axis: vec4f,
  y_axis: vec4f,
  // In half extents, per unit of clip w: the minimum drawn size, and the antialiasing margin beyond it.
  min_extent: vec2f,
  margin: vec2f,
  footprint: Footprint,
  // Maps (x, y, 1), in pixels from the footprint's origin, to (`coord`, 1) / clip w.
  homography: mat3x3f,
  material: MaterialInputs,
  // The direction to the light, in tangent space.
  to_light: vec3f,
  dither: f32,
}

fn is_visible(sprite: Sprite) -> bool {
  return sprite.is_visible;
}

fn pixel_of_clip(clip: vec4f) -> vec2f {
  return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
}

fn clip_position(sprite: Sprite, coord: vec2f) -> vec4f {
  return sprite.center + sprite.x_axis * coord.x + sprite.y_axis * coord.y;
}

// A streak whose size is in pixels is as wide on the screen at one end as at the other.
const HAS_FIXED_WIDTH = FACING == STRETCH && SIZE_IN_PIXELS;

// The local scale of a quad in perspective, which is widened only where it is below the minimum pixel size.
fn widening(min_extent: vec2f) -> vec2f {
  if FACING == CAMERA {
    return vec2f(1.0);
  }
  return max(min_extent, vec2f(select(1.0, 1e-6, HAS_FIXED_WIDTH), 1.0));
}

fn extent_at(sprite: Sprite, w: f32) -> vec2f {
  return widening(sprite.min_extent * w) + sprite.margin * select(max(w, 0.0), sprite.center.w, FACING == CAMERA);
}

// The extent is a convex function of w, so straight edges between these corners enclose all that is drawn.
fn padded_corner(sprite: Sprite, sides: vec2<bool>) -> vec2f {
  let coord = select(vec2f(-1.0), vec2f(1.0), sides);
  return coord * extent_at(sprite, clip_position(sprite, coord).w);
}

fn near_plane_distance(clip: vec4f) -> f32 {
  return select(clip.z, clip.w - clip.z, view.depth_sign < 0.0);
}

// A point as a bounding box (min, -max), so that the union of two is one `min`.
fn bounds_of(clip: vec4f) -> vec4f {
  let pixel = pixel_of_clip(vec4f(clip.xyz, max(clip.w, 1e-12)));
  return vec4f(pixel, -pixel);
}

fn footprint_of(sprite: Sprite) -> Footprint {
  return sprite.footprint;
}

// The quad's screen-space bounds, after clipping to the near plane.
fn find_footprint(sprite: Sprite) -> Footprint {
  if FACING == CAMERA {
    // Screen-aligned, so all at one depth.
    let extent = extent_at(sprite, sprite.center.w);
    let half = (abs(sprite.x_axis.xy) * extent.x + abs(sprite.y_axis.xy) * extent.y)
      * vec2f(view.size) * (0.5 / max(sprite.center.w, 1e-12));
    let center = pixel_of_clip(sprite.center);
    if sprite.center.w <= 0.0 || near_plane_distance(sprite.center) < 0.0 {
      return Footprint();
    }
    return pixels_between(center - half, center + half);
  }
  var bounds = vec4f(LARGE_FLOAT);
  var previous = clip_position(sprite, padded_corner(sprite, vec2(false, true)));
  for (var i = 0u; i < 4u; i++) {
    let corner = clip_position(sprite, padded_corner(sprite, vec2(i == 1u || i == 2u, i > 1u)));
    let near_distance = near_plane_distance(corner);
    if near_distance >= 0.0 {
      bounds = min(bounds, bounds_of(corner));
    }
    if (near_distance >= 0.0) != (near_plane_distance(previous) >= 0.0) {
      bounds = min(bounds, bounds_of(mix(corner, previous, near_distance / (near_distance - near_plane_distance(previous)))));
    }
    previous = corner;
  }
  return pixels_between(bounds.xy, -bounds.zw);
}

// A quad, sampled at a pixel's centre.
struct QuadSample {
  coord: vec2f,
  // Screen-space derivatives of `coord`.
  ddx: vec2f,
  ddy: vec2f,
  depth: f32,
  // The factor that conserves energy under widening; 0 if the pixel misses the quad.
  energy_scale: f32,
}

fn widened(hit: QuadSample, min_extent: vec2f) -> QuadSample {
  let scale = 1.0 / widening(min_extent);
  let energy_scale = select(scale.x * scale.y, 1.0, HAS_FIXED_WIDTH);
  return QuadSample(hit.coord * scale, hit.ddx * scale, hit.ddy * scale, hit.depth, hit.energy_scale * energy_scale);
}

// Inverts the quad's projection, by the adjugate. Taking the footprint's corner as the origin keeps small quads
// precise.
fn find_homography(sprite: Sprite) -> mat3x3f {
  let scale = vec2f(0.5, -0.5) * vec2f(view.size);
  let shift = 0.5 * vec2f(view.size) - (vec2f(sprite.footprint.low) + 0.5);
  let a = vec3f(sprite.x_axis.xy * scale + shift * sprite.x_axis.w, sprite.x_axis.w);
  let b = vec3f(sprite.y_axis.xy * scale + shift * sprite.y_axis.w, sprite.y_axis.w);
  let c = vec3f(sprite.center.xy * scale + shift * sprite.center.w, sprite.center.w);
  return transpose(mat3x3f(cross(b, c), cross(c, a), cross(a, b))) * (1.0 / dot(cross(a, b), c));
}

fn quad_sample_at(sprite: Sprite, pixel: vec2u) -> QuadSample {
  let h = sprite.homography;
  let projective = h * vec3f(vec2f(pixel - sprite.footprint.low), 1.0);
  if FACING == CAMERA {
    let w = sprite.center.w;
    let coord = projective.xy * w;
    let is_hit = all(abs(coord) < extent_at(sprite, w)) && sprite.center.z >= 0.0 && sprite.center.z <= w;
    return QuadSample(
      coord, h[0].xy * w, h[1].xy * w, view.depth_sign * sprite.center.z / w,
      f32(is_hit && is_finite(coord.x + coord.y)),
    );
  }
  let w = 1.0 / projective.z;
  let coord = projective.xy * w;
  if !(is_finite(coord.x + coord.y) && w > 0.0 && all(abs(coord) < extent_at(sprite, w))) {
    return QuadSample();
  }
  let clip = clip_position(sprite, coord);
  let ddx = (h[0].xy - coord * h[0].z) * w;
  let ddy = (h[1].xy - coord * h[1].z) * w;
  return widened(
    QuadSample(coord, ddx, ddy, view.depth_sign * clip.z / clip.w, f32(clip.z >= 0.0 && clip.z <= clip.w)),
    sprite.min_extent * w,
  );
}

// Analytic antialiasing: hard edges ramp over one pixel.
fn coverage(hit: QuadSample) -> f32 {
  let radius_squared = dot(hit.coord, hit.coord);
  if SHAPE == SOFT {
    return saturate(1.0 - radius_squared) * saturate(1.0 - radius_squared);
  }
  if SHAPE == DISC {
    let outward = select(vec2f(1.0, 0.0), hit.coord * inverseSqrt(radius_squared), radius_squared > 1e-12);
    return saturate((1.0 - sqrt(radius_squared)) / length(vec2f(dot(outward, hit.ddx), dot(outward, hit.ddy))) + 0.5);
  }
  let sides = saturate((1.0 - abs(hit.coord)) * inverseSqrt(hit.ddx * hit.ddx + hit.ddy * hit.ddy) + 0.5);
  return sides.x * sides.y;
}

// Scales a small quad so that its pixels sum to the shape's integral at any subpixel position, which prevents flicker.
fn normalise_energy(sprite: Sprite) -> MaterialInputs {
  let max_width = select(7u, 10u, view.samples > 1u);
  let footprint = footprint_of(sprite);
  let is_on_screen = all(footprint.low > vec2u()) && all(footprint.high < view.size);
  let depths = abs(vec2f(near_plane_distance(sprite.x_axis), near_plane_distance(sprite.y_axis)));
  let is_clipped = FACING != CAMERA && near_plane_distance(sprite.center) < dot(depths, extent_at(sprite, sprite.center.w));
  if BLEND == OPAQUE || IS_POINT || !is_on_screen || is_clipped || any(footprint.high > footprint.low + max_width) {
    return sprite.material;
  }
  var sum = 0.0;
  for (var y = footprint.low.y; y < footprint.high.y; y++) {
    for (var x = footprint.low.x; x < footprint.high.x; x++) {
      let hit = quad_sample_at(sprite, vec2u(x, y));
      if hit.energy_scale > 0.0 {
        sum += coverage(hit) * abs(hit.ddx.x * hit.ddy.y - hit.ddx.y * hit.ddy.x);
      }
    }
  }
  // A blended quad with full alpha is not scaled: it must still fully occlude a pixel whose centre it covers.
  let gain = select(1.0, shape_integral(1.0) / sum, sum > 0.5 * shape_integral(1.0));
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
  let size = attributes.size * world_units_per_size(center_w) * vec2f(1.0, max(attributes.aspect, 0.0));
  center -= view.clip_from_world * vec4f(mat2x3f(pose.right, pose.up) * (attributes.pivot.xy * size), 0.0);
  // The size of a pixel along each side, where clip w is 1.
  let pixel_size = foreshortening(pose) / view.pixels_per_unit;
  var ideal_radii = 0.5 * size;
  if IS_POINT {
    let half = 0.5 * f32(view.point_width);
    let snapped = floor(pixel_of_clip(center) - (half - 0.5)) + half;
    center = vec4f((snapped / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0) * center.w, center.zw);
    ideal_radii = half * center_w * pixel_size;
  }

  // The whole quad is widened as much as its nearest point needs, and `widening` does the rest per pixel. A streak's
  // length counts towards its height, and only its end caps are widened.
  var axes = view.clip_from_world * mat2x4f(vec4f(pose.right, 0.0), vec4f(pose.up, 0.0));
  let streak = view.clip_from_world * vec4f(0.5 * pose.motion, 0.0);
  let half_streak = vec2f(0.0, 0.5 * pose.streak_length);
  var w = vec2f(center_w);
  if FACING != CAMERA {
    let nearest_w = max(center.w - abs(axes[0].w) * ideal_radii.x - abs(axes[1].w * ideal_radii.y + streak.w), 0.0);
    w = select(vec2f(nearest_w), w, vec2(HAS_FIXED_WIDTH, FACING == STRETCH));
  }
  var radii = max(ideal_radii, MIN_RADIUS * pixel_size * w - half_streak);
  if FACING == CAMERA {
    radii = min(radii, MAX_RADIUS * pixel_size * w);
  }
  var min_extent = MIN_RADIUS * pixel_size / radii;
  if FACING == STRETCH {
    min_extent = vec2f(select(min_extent.x, 1.0 / center_w, HAS_FIXED_WIDTH), 0.0);
  }
  var energy_ratio = min((ideal_radii + half_streak) / (radii + half_streak), vec2f(1.0));
  if FACING == AXIS || FACING == NORMAL {
    let scale = grazing_scale(pose, radii, MIN_RADIUS * w.x / view.pixels_per_unit);
    axes *= scale;
    energy_ratio.x /= determinant(scale);
  }
  var sprite = Sprite(
    true, center, axes[0] * radii.x, axes[1] * radii.y + streak,
    min_extent, edge_margin() * pixel_size / (radii + half_streak), Footprint(), mat3x3f(),
    scale_by_coverage(material_inputs_of(attributes), energy_ratio.x * energy_ratio.y),
    -view.light_direction * mat3x3f(pose.right, pose.up, pose.normal),
    unit_float(p.id * GOLDEN_RATIO_U32),
  );
  let is_geometry_finite = is_finite(
    dot(center + sprite.x_axis + sprite.y_axis, vec4f(1.0)) + dot(min_extent + sprite.margin + energy_ratio, vec2f(1.0))
  );
  let footprint = find_footprint(sprite);
  sprite.footprint = footprint;
  if !all_finite(attributes) || !is_geometry_finite || any(ideal_radii + half_streak <= vec2f())
    || is_invisible(sprite.material) || any(footprint.low >= footprint.high) {
    return Sprite();
  }
  sprite.homography = find_homography(sprite);
  sprite.material = normalise_energy(sprite);
  return sprite;
}

// In texture coordinates.
const SELF_SHADOW_OFFSET = 0.05;
const SELF_SHADOW_GAIN = 2.0;

// A billboard gets a sphere's normals, unless it has a normal of its own. The texture's alpha gradient towards the
// light approximates self-shadowing.
fn billboard_lighting(material: MaterialInputs, to_light: vec3f, coord: vec2f, tex_coord: TexCoord, texel: vec4f) -> vec3f {
  if !IS_LIT || FACING == NORMAL {
    return lambert(to_light.z);
  }
  var cosine = dot(normalize(vec3f(coord, sqrt(max(1.0 - dot(coord, coord), 0.01)))), to_light);
  if TEXTURED && BLEND != OPAQUE {
    let towards_light = TexCoord(
      tex_coord.uv + to_light.xy * vec2f(SELF_SHADOW_OFFSET, -SELF_SHADOW_OFFSET), tex_coord.ddx, tex_coord.ddy,
    );
    cosine += SELF_SHADOW_GAIN * (texel.a - sample_material(material, towards_light).a);
  }
  return half_lambert(cosine);
}

fn tex_coord_at(hit: QuadSample) -> TexCoord {
  let flip = vec2f(0.5, -0.5);
  return TexCoord(hit.coord * flip + 0.5, hit.ddx * flip, hit.ddy * flip);
}

fn color_at(material: MaterialInputs, to_light: vec3f, hit: QuadSample, pixel: vec2u) -> vec4f {
  let shape_coverage = coverage(hit);
  if !(shape_coverage > 0.0) {
    return vec4f();
  }
  let tex_coord = tex_coord_at(hit);
  let texel = sample_material(material, tex_coord);
  return shade_material(
    scale_by_coverage(material, hit.energy_scale), texel, shape_coverage,
    billboard_lighting(material, to_light, hit.coord, tex_coord, texel), pixel, hit.depth,
  );
}

// What the compute rasteriser adds to a pixel.
fn radiance_at(sprite: Sprite, pixel: vec2u) -> vec3f {
  let hit = quad_sample_at(sprite, pixel);
  if !(hit.energy_scale > 0.0) || hit.depth > depth_at(pixel) {
    return vec3f();
  }
  return color_at(sprite.material, sprite.to_light, hit, pixel).rgb;
}
