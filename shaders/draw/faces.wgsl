// What meshes and sheets have in common: triangles with normals and texture coordinates, seen from either side.
#import "draw/surface.wgsl"

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  @location(2) @interpolate(flat) frames: u32,
  @location(3) uv: vec2f,
  @location(4) normal: vec3f,
  @location(5) world: vec3f,
}

fn corner_with(world: vec3f, paint: Paint, uv: vec2f, normal: vec3f) -> Corner {
  let position = view.clip_from_world * vec4f(world, 1.0);
  return Corner(position, paint.color, vec4f(paint.glow, paint.threshold), pack_frames(paint), uv, normal, world);
}

fn paint_at(corner: Corner) -> Paint {
  return unpack_paint(corner.color, corner.glow_and_threshold, corner.frames);
}

fn lookup_of(corner: Corner) -> Lookup {
  return Lookup(corner.uv, dpdx(corner.uv), dpdy(corner.uv));
}

// Of the side that is seen.
fn seen_normal(corner: Corner) -> vec3f {
  let face = cross(dpdx(corner.world), dpdy(corner.world));
  let is_behind = (dot(face, corner.normal) < 0.0) != (dot(face, to_camera(corner.world)) < 0.0);
  return normalize_or(corner.normal, vec3f()) * select(1.0, -1.0, is_behind);
}

fn painted_face(corner: Corner, shade: vec3f) -> vec4f {
  let paint = paint_at(corner);
  return painted(paint, texel_of(paint, lookup_of(corner)), 1.0, shade, vec2u(corner.position.xy), corner.position.z * view.depth_sign);
}
