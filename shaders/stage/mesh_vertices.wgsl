// The vertices of a solid that is a mesh. Both of its passes must give the same depth.
#import "stage/solids.wgsl"

@binding(auto) var<uniform> solid: Solid;
// As Mesh::Vertex: position, normal and texture coordinates.
@binding(auto) var<storage> vertices: array<array<vec4f, 2>>;

struct VertexOutput {
  @builtin(position) @invariant position: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
}

fn solid_vertex(index: u32, color: vec4f) -> VertexOutput {
  let packed_vertex = vertices[index];
  let orientation = rotation_of(solid.rotation);
  let world = solid.center + orientation * packed_vertex[0].xyz * solid.extent.x;
  let normal = orientation * vec3f(packed_vertex[0].w, packed_vertex[1].xy);
  return VertexOutput(backdrop.clip_from_world * vec4f(world, 1.0), world, normal, packed_vertex[1].zw, color);
}
