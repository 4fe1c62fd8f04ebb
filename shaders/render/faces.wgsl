// What meshes and sheets have in common: triangles with normals and texture coordinates, seen from either side.
#import "render/surface.wgsl"

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  @location(2) @interpolate(flat) frames: u32,
  @location(3) uv: vec2f,
  @location(4) normal: vec3f,
  @location(5) world: vec3f,
}

fn make_vertex(world: vec3f, material: MaterialInputs, uv: vec2f, normal: vec3f) -> VertexOutput {
  let position = view.clip_from_world * vec4f(world, 1.0);
  return VertexOutput(position, material.color, vec4f(material.glow, material.threshold), pack_frames(material), uv, normal, world);
}

fn material_inputs_at(corner: VertexOutput) -> MaterialInputs {
  return unpack_material_inputs(corner.color, corner.glow_and_threshold, corner.frames);
}

fn tex_coord_of(corner: VertexOutput) -> TexCoord {
  return TexCoord(corner.uv, dpdx(corner.uv), dpdy(corner.uv));
}

// Of the side that is seen.
fn seen_normal(corner: VertexOutput) -> vec3f {
  let face = cross(dpdx(corner.world), dpdy(corner.world));
  let is_behind = (dot(face, corner.normal) < 0.0) != (dot(face, to_camera(corner.world)) < 0.0);
  return normalize_or(corner.normal, vec3f()) * select(1.0, -1.0, is_behind);
}

fn shade_face(corner: VertexOutput, shade: vec3f) -> vec4f {
  let material = material_inputs_at(corner);
  return shade_material(material, texel_of(material, tex_coord_of(corner)), 1.0, shade, vec2u(corner.position.xy), corner.position.z * view.depth_sign);
}
