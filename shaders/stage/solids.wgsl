// Camera rays, shared by ray-cast solids and mesh solids.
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
