// Camera rays and lighting, shared by ray-cast solids and mesh solids.
#import "shared/stage.wgsl"
#import "lib/math.wgsl"

@binding(auto) var<uniform> backdrop: Backdrop;

struct Ray {
  origin: vec3f,
  direction: vec3f,
}

fn ray_through(pixel: vec2f) -> Ray {
  let clip = vec3f((pixel / backdrop.size - 0.5) * vec2f(2.0, -2.0), 1.0);
  return Ray((backdrop.origin * clip).xyz, normalize((backdrop.direction * clip).xyz));
}

// Lambert; or without a light, a headlight, under which a face that is square to the camera shows its own colour.
fn shade_solid(color: vec3f, normal: vec3f) -> vec3f {
  if backdrop.has_light == 0u {
    return color * mix(0.25, 1.0, abs(dot(normal, normalize(backdrop.direction[2].xyz))));
  }
  return color * (backdrop.ambient + backdrop.light_color * saturate(-dot(normal, backdrop.light_direction)));
}
