// Shared by meshes and sheets: two-sided triangles with normals and texture coordinates.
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

fn material_inputs_at(in: VertexOutput) -> MaterialInputs {
  return unpack_material_inputs(in.color, in.glow_and_threshold, in.frames);
}

fn tex_coord_of(in: VertexOutput) -> TexCoord {
  return TexCoord(in.uv, dpdx(in.uv), dpdy(in.uv));
}

// The shading normal, flipped to the side that faces the camera.
fn facing_normal(in: VertexOutput) -> vec3f {
  let face_normal = cross(dpdx(in.world), dpdy(in.world));
  let is_back_face = (dot(face_normal, in.normal) < 0.0) != (dot(face_normal, to_camera(in.world)) < 0.0);
  return normalize_or(in.normal, vec3f()) * select(1.0, -1.0, is_back_face);
}

fn shade_face(in: VertexOutput, lighting: vec3f) -> vec4f {
  let material = material_inputs_at(in);
  return shade_material(material, sample_material(material, tex_coord_of(in)), 1.0, lighting, vec2u(in.position.xy), in.position.z * view.depth_sign);
}
