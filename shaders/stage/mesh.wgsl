// A solid that is a mesh. It writes a G-buffer for shade_solids.wgsl.
#import "stage/solids.wgsl"

@binding(auto) var<uniform> solid: Solid;
// As Mesh::Vertex: position, normal and texture coordinates.
@binding(auto) var<storage> vertices: array<array<vec4f, 2>>;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let packed_vertex = vertices[index];
  let orientation = rotation_of(solid.rotation);
  let world = solid.center + orientation * packed_vertex[0].xyz * solid.extent.x;
  return VertexOutput(backdrop.clip_from_world * vec4f(world, 1.0), world, orientation * vec3f(packed_vertex[0].w, packed_vertex[1].xy));
}

@fragment
fn opaque_fragment(in: VertexOutput) -> @location(0) vec4f {
  let face_normal = cross(dpdx(in.world), dpdy(in.world));
  let ray = ray_through(in.position.xy);
  let is_back_face = (dot(face_normal, in.normal) < 0.0) == (dot(face_normal, ray.direction) < 0.0);
  let normal = normalize_or(in.normal, vec3f()) * select(1.0, -1.0, is_back_face);
  return vec4f(normal, f32(solid.index + 1u));
}
