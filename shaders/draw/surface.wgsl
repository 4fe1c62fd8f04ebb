// What the hardware's quads, ribbons, meshes and sheets have in common. The shader declares `color_of`, and binding 9.
#import "draw/paint.wgsl"

// Keys and items, from back to front, if the blend is one that is sorted.
@group(0) @binding(7) var<storage> order: array<vec2u>;
@group(0) @binding(8) var scene_depth: ExactTexture;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_softness: vec4f,
  @location(2) @interpolate(flat) layers: vec2u,
  @location(3) @interpolate(flat) between_and_cutoff: vec2f,
  // What each kind makes of these is its own affair.
  @location(4) at: vec2f,
  @location(5) shading: vec3f,
  @location(6) place: vec3f,
}

fn corner_with(position: vec4f, paint: Paint, at: vec2f, shading: vec3f, place: vec3f) -> Corner {
  return Corner(position, paint.color, vec4f(paint.glow, paint.softness), paint.layers, vec2f(paint.between, paint.cutoff), at, shading, place);
}

fn no_corner() -> Corner {
  return corner_with(vec4f(2.0, 2.0, 2.0, 1.0), Paint(), vec2f(), vec3f(), vec3f());
}

fn paint_at(corner: Corner) -> Paint {
  let glow = corner.glow_and_softness;
  return Paint(max(corner.color, vec4f()), max(glow.rgb, vec3f()), glow.w, corner.layers, corner.between_and_cutoff.x, corner.between_and_cutoff.y);
}

// For meshes and sheets, whose `shading` is a normal and whose `at` is a place in the texture: the normal of the side
// that is seen.
fn seen_normal(corner: Corner) -> vec3f {
  let face = cross(dpdx(corner.place), dpdy(corner.place));
  let is_behind = (dot(face, corner.shading) < 0.0) != (dot(face, to_camera(corner.place)) < 0.0);
  return normalize_or(corner.shading, vec3f()) * select(1.0, -1.0, is_behind);
}

fn painted_face(corner: Corner, shade: vec3f) -> vec4f {
  let paint = paint_at(corner);
  let texel = texel_of(paint, Lookup(corner.at, dpdx(corner.at), dpdy(corner.at)));
  return painted(paint, texel, 1.0, shade, vec2u(corner.position.xy), corner.position.z * view.depth_sign);
}

fn in_order(index: u32) -> u32 {
  if IS_SORTED {
    return order[index].y;
  }
  return index;
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  return color_of(corner);
}

struct Solid {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn solid_fragment(corner: Corner) -> Solid {
  let color = color_of(corner);
  return Solid(vec4f(color.rgb, 1.0), (1u << u32(color.a * f32(view.samples) + 0.5)) - 1u);
}
