// A solid that is a mesh.
#import "stage/solids.wgsl"

@binding(auto) var<uniform> solid: Solid;
// As Mesh::Vertex: position, normal and texture coordinates.
@binding(auto) var<storage> vertices: array<array<vec4f, 2>>;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) place: vec3f,
  @location(1) normal: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let own = vertices[index];
  let turn = rotation_of(solid.rotation);
  let place = solid.center + turn * own[0].xyz * solid.extent.x;
  return VertexOutput(backdrop.clip_from_world * vec4f(place, 1.0), place, turn * vec3f(own[0].w, own[1].xy));
}

@fragment
fn solid_fragment(corner: VertexOutput) -> @location(0) vec4f {
  let face = cross(dpdx(corner.place), dpdy(corner.place));
  let is_behind = (dot(face, corner.normal) < 0.0) == (dot(face, ray_through(corner.position.xy).direction) < 0.0);
  return vec4f(shaded(solid.color, normalize_or(corner.normal, vec3f()) * select(1.0, -1.0, is_behind)), 1.0);
}
