// A solid that is a mesh. It writes a G-buffer for shade_solids.wgsl.
#import "stage/mesh_vertices.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  return solid_vertex(index, vec4f());
}

@fragment
fn opaque_fragment(in: VertexOutput) -> @location(0) vec4f {
  let face_normal = cross(dpdx(in.world), dpdy(in.world));
  let ray = ray_through(in.position.xy);
  let is_back_face = (dot(face_normal, in.normal) < 0.0) == (dot(face_normal, ray.direction) < 0.0);
  let normal = normalize_or(in.normal, vec3f()) * select(1.0, -1.0, is_back_face);
  return vec4f(normal, f32(solid.index + 1u));
}
