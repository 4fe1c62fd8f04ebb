// A liquid's particle, as a sphere in the format of sphere.wgsl.
#import "render/geometry/material.wgsl"
#import "render/geometry/projection.wgsl"
#import "render/liquid/sphere.wgsl"

const THICKNESS_PER_SIZE = 0.24;

struct LiquidSphere {
  is_visible: bool,
  clip: vec4f,
  color: vec3f,
  sphere: vec4f,
  velocity: vec3f,
}

fn liquid_sphere_of(item: u32) -> LiquidSphere {
  let p = interpolated_particle(item);
  let attributes = render_attributes_of(p);
  let clip = view.clip_from_world * vec4f(to_world(vec4f(p.position, 1.0)), 1.0);
  let alpha = attributes.color.a * attributes.opacity;
  let is_visible = p.alive && all_finite(attributes) && attributes.size > 0.0 && alpha > 0.0 && is_in_depth_range(clip);
  let radius = 0.5 * attributes.size * world_scale();
  // Spheres of the default size overlap so that this sums to the liquid's thickness over its `clarity`.
  let optical_depth = clamp(THICKNESS_PER_SIZE * alpha * attributes.size / max(attributes.clarity, 1e-9), 1e-3, 16.0);
  let sphere = vec4f(linear_depth(view.depth_sign * clip.z / clip.w), radius, radius * view.pixels_per_unit / clip.w, optical_depth);
  return LiquidSphere(is_visible, clip, clamp(attributes.color.rgb, vec3f(), vec3f(64.0)), sphere, to_world(vec4f(p.velocity, 0.0)));
}
