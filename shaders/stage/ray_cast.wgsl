// Ray casts every solid but meshes, so that spheres are round at any size and planes are infinite.
#import "stage/solids.wgsl"

const MISS = 1e30;

// Where a ray enters and leaves a solid: the normal in xyz, and the ray parameter in w.
struct Intersection {
  enter: vec4f,
  leave: vec4f,
}

const NO_INTERSECTION = Intersection(vec4f(0.0, 0.0, 0.0, MISS), vec4f(0.0, 0.0, 0.0, MISS));

fn intersect_plane(ray: Ray, normal: vec3f) -> Intersection {
  let cosine = dot(ray.direction, normal);
  if abs(cosine) < 1e-12 {
    return NO_INTERSECTION;
  }
  let hit = vec4f(normal, -dot(ray.origin, normal) / cosine);
  return Intersection(hit, hit);
}

// The slab method.
fn intersect_box(ray: Ray, half_size: vec3f) -> Intersection {
  let inverse_direction = 1.0 / select(ray.direction, vec3f(1e-12), abs(ray.direction) < vec3f(1e-12));
  let near = -ray.origin * inverse_direction - abs(inverse_direction) * half_size;
  let far = -ray.origin * inverse_direction + abs(inverse_direction) * half_size;
  let enter = largest_of(near);
  let leave = -largest_of(-far);
  if enter > leave {
    return NO_INTERSECTION;
  }
  return Intersection(vec4f(vec3f(near == vec3f(enter)), enter), vec4f(vec3f(far == vec3f(leave)), leave));
}

fn intersect_sphere(ray: Ray, radius: f32) -> Intersection {
  let nearest = -dot(ray.origin, ray.direction);
  let closest_point = ray.origin + nearest * ray.direction;
  let discriminant = radius * radius - dot(closest_point, closest_point);
  if discriminant <= 0.0 {
    return NO_INTERSECTION;
  }
  let half_chord = sqrt(discriminant);
  return Intersection(
    vec4f(closest_point - half_chord * ray.direction, nearest - half_chord),
    vec4f(closest_point + half_chord * ray.direction, nearest + half_chord),
  );
}

struct SolidHit {
  // The ray parameter, or MISS.
  distance: f32,
  solid: u32,
  // On the side of the ray's origin.
  normal: vec3f,
}

fn cast_ray(ray: Ray) -> SolidHit {
  var nearest = SolidHit(MISS, 0u, vec3f());
  for (var i = 0u; i < backdrop.solid_count; i++) {
    let solid = backdrop.solids[i];
    if solid.shape == MESH {
      continue;
    }
    let orientation = rotation_of(solid.rotation);
    let local = Ray((ray.origin - solid.center) * orientation, ray.direction * orientation);
    var intersection = NO_INTERSECTION;
    switch solid.shape {
      case PLANE: { intersection = intersect_plane(local, solid.extent); }
      case BOX: { intersection = intersect_box(local, solid.extent); }
      default: { intersection = intersect_sphere(local, solid.extent.x); }
    }
    let hit = select(intersection.leave, intersection.enter, intersection.enter.w >= 0.0);
    if hit.w >= 0.0 && hit.w < nearest.distance {
      let normal = orientation * normalize(hit.xyz);
      nearest = SolidHit(hit.w, i, faceForward(normal, ray.direction, normal));
    }
  }
  return nearest;
}
