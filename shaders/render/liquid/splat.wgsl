// A liquid's spheres on the hardware rasteriser. They are drawn twice: for the surface, and for the thickness.
#import "render/liquid/drop.wgsl"

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) coord: vec2f,
  @location(1) @interpolate(flat) color: vec3f,
  @location(2) @interpolate(flat) sphere: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let drop = liquid_sphere_of(index / QUAD_VERTICES);
  if !drop.is_visible {
    return VertexOutput(vec4f(2.0, 2.0, 2.0, 1.0), vec2f(), vec3f(), vec4f());
  }
  let coord = select(vec2f(-1.0), vec2f(1.0), quad_corner(index));
  let offset = (view.right * coord.x + view.up * coord.y) * drop.sphere.y;
  return VertexOutput(drop.clip + view.clip_from_world * vec4f(offset, 0.0), coord, drop.color, drop.sphere);
}

struct SurfaceOutput {
  @location(0) sphere: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn opaque_fragment(in: VertexOutput) -> SurfaceOutput {
  let inside = 1.0 - dot(in.coord, in.coord);
  if inside <= 0.0 {
    discard;
  }
  let distance = surface_distances(in.sphere, vec4f(inside)).x;
  return SurfaceOutput(vec4f(distance, in.sphere.yzw), depth_from_distance(distance));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  let inside = max(1.0 - dot(in.coord, in.coord), 0.0);
  return vec4f(in.color, 1.0) * optical_depths(in.sphere, vec4f(inside), vec4f(linear_depth(depth_at(vec2u(in.position.xy))))).x;
}
