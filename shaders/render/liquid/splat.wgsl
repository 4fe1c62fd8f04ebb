// Screen-space fluid rendering: van der Laan, Green and Sainz, "Screen Space Fluid Rendering with Curvature Flow",
// 2009. Particles are sphere impostors, drawn twice: once for the nearest depth, and once to accumulate thickness.
#import "render/material.wgsl"

const THICKNESS_PER_SIZE = 0.24;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) coord: vec2f,
  @location(1) @interpolate(flat) color: vec3f,
  // Linear depth, radius in world units, radius in pixels, and optical depth through the centre.
  @location(2) @interpolate(flat) sphere: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let p = interpolated_particle(index / QUAD_VERTICES);
  let attributes = render_attributes_of(p);
  let center = to_world(vec4f(p.position, 1.0));
  let clip = view.clip_from_world * vec4f(center, 1.0);
  let alpha = attributes.color.a * attributes.opacity;
  if !p.alive || !all_finite(attributes) || attributes.size <= 0.0 || alpha <= 0.0 || !(clip.w > 0.0 && clip.z >= 0.0 && clip.z <= clip.w) {
    return VertexOutput(vec4f(2.0, 2.0, 2.0, 1.0), vec2f(), vec3f(), vec4f());
  }
  let radius = 0.5 * attributes.size * world_scale();
  let coord = select(vec2f(-1.0), vec2f(1.0), quad_corner(index));
  // Spheres of the default size overlap so that this sums to the liquid's thickness over its `clarity`.
  let optical_depth = clamp(THICKNESS_PER_SIZE * alpha * attributes.size / max(attributes.clarity, 1e-9), 1e-3, 16.0);
  let sphere = vec4f(linear_depth(view.depth_sign * clip.z / clip.w), radius, radius * view.pixels_per_unit / clip.w, optical_depth);
  let corner = center + (view.right * coord.x + view.up * coord.y) * radius;
  return VertexOutput(view.clip_from_world * vec4f(corner, 1.0), coord, clamp(attributes.color.rgb, vec3f(), vec3f(64.0)), sphere);
}

struct SurfaceOutput {
  // As in VertexOutput, but with the linear depth of the sphere's surface. Zeros mean no liquid.
  @location(0) sphere: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn opaque_fragment(in: VertexOutput) -> SurfaceOutput {
  let inside = 1.0 - dot(in.coord, in.coord);
  if inside <= 0.0 {
    discard;
  }
  // A sphere that contains the camera is clamped to the near plane.
  let distance = max(in.sphere.x - in.sphere.y * sqrt(inside), linear_depth(min(view.depth_sign, 0.0)));
  return SurfaceOutput(vec4f(distance, in.sphere.yzw), depth_from_distance(distance));
}

// The thickness pass: colour times optical depth, and optical depth.
@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  let inside = max(1.0 - dot(in.coord, in.coord), 0.0);
  var weight = inside * inside;
  if view.has_depth != 0u {
    weight *= saturate(1.0 + (linear_depth(depth_at(vec2u(in.position.xy))) - in.sphere.x) / in.sphere.y);
  }
  return vec4f(in.color, 1.0) * (in.sphere.w * weight);
}
