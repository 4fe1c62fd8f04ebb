// The depth of the solids that are ray cast.
#import "lib/fullscreen.wgsl"
#import "stage/ray_cast.wgsl"

@fragment
fn fragment(in: Fullscreen) -> @builtin(frag_depth) f32 {
  let ray = ray_through(in.pixel.xy);
  let distance = cast_ray(ray).distance;
  let hit = backdrop.clip_from_world * vec4f(ray.origin + distance * ray.direction, 1.0);
  return select(saturate(hit.z / max(hit.w, 1e-12)), 1.0, distance == MISS);
}
