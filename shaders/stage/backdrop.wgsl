// The solids but for meshes, ray cast: spheres are round at any size, and planes have no edge.
#import "lib/fullscreen.wgsl"
#import "stage/solids.wgsl"

const MISS = 1e30;

// Distances along a ray at which it enters and leaves a solid, and the solid's normal at each.
struct Crossing {
  enter: vec4f,
  leave: vec4f,
}

const NO_CROSSING = Crossing(vec4f(0.0, 0.0, 0.0, MISS), vec4f(0.0, 0.0, 0.0, MISS));

fn cross_plane(ray: Ray, normal: vec3f) -> Crossing {
  let approach = dot(ray.direction, normal);
  if abs(approach) < 1e-12 {
    return NO_CROSSING;
  }
  let hit = vec4f(normal, -dot(ray.origin, normal) / approach);
  return Crossing(hit, hit);
}

fn cross_box(ray: Ray, half_size: vec3f) -> Crossing {
  let per_unit = 1.0 / select(ray.direction, vec3f(1e-12), abs(ray.direction) < vec3f(1e-12));
  let near = -ray.origin * per_unit - abs(per_unit) * half_size;
  let far = -ray.origin * per_unit + abs(per_unit) * half_size;
  let enter = largest_of(near);
  let leave = -largest_of(-far);
  if enter > leave {
    return NO_CROSSING;
  }
  return Crossing(vec4f(vec3f(near == vec3f(enter)), enter), vec4f(vec3f(far == vec3f(leave)), leave));
}

fn cross_sphere(ray: Ray, radius: f32) -> Crossing {
  let nearest = -dot(ray.origin, ray.direction);
  let aside = ray.origin + nearest * ray.direction;
  let inside = radius * radius - dot(aside, aside);
  if inside <= 0.0 {
    return NO_CROSSING;
  }
  let half_chord = sqrt(inside);
  return Crossing(
    vec4f(aside - half_chord * ray.direction, nearest - half_chord),
    vec4f(aside + half_chord * ray.direction, nearest + half_chord),
  );
}

struct Seen {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

fn look_through(pixel: vec2f) -> Seen {
  let ray = ray_through(pixel);
  var nearest = MISS;
  var color = vec3f();
  for (var i = 0u; i < backdrop.solid_count; i++) {
    let solid = backdrop.solids[i];
    let turn = rotation_of(solid.rotation);
    let local = Ray((ray.origin - solid.center) * turn, ray.direction * turn);
    var crossing = NO_CROSSING;
    switch solid.shape {
      case PLANE: { crossing = cross_plane(local, solid.extent); }
      case BOX: { crossing = cross_box(local, solid.extent); }
      case SPHERE: { crossing = cross_sphere(local, solid.extent.x); }
      default: {}
    }
    let hit = select(crossing.leave, crossing.enter, crossing.enter.w >= 0.0);
    if hit.w >= 0.0 && hit.w < nearest {
      nearest = hit.w;
      let normal = turn * normalize(hit.xyz);
      color = shaded(solid.color, faceForward(normal, ray.direction, normal));
    }
  }
  if nearest == MISS {
    return Seen(vec4f(), 1.0);
  }
  let hit = backdrop.clip_from_world * vec4f(ray.origin + nearest * ray.direction, 1.0);
  return Seen(vec4f(color, 1.0), saturate(hit.z / max(hit.w, 1e-12)));
}

@fragment
fn fragment(at: Fullscreen) -> Seen {
  // Four samples on a rotated grid smooth the edges.
  var color = vec4f();
  var offset = vec2f(0.125, 0.375);
  for (var i = 0; i < 4; i++) {
    color += look_through(at.pixel.xy + offset).color;
    offset = vec2f(-offset.y, offset.x);
  }
  return Seen(color / 4.0, look_through(at.pixel.xy).depth);
}
