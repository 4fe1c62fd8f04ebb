// Swept tests of a move, from `move_start` to `to`, against solid shapes. Their contacts have no material yet.
#import "sim/collide.wgsl"

fn with_material(contact: Contact, bounce: f32, friction: f32, kill: bool) -> Contact {
  var complete = contact;
  complete.bounce = bounce;
  complete.friction = friction;
  complete.kill = kill;
  return complete;
}

fn plane_contact(to: vec3f, point: vec3f, normal: vec3f) -> Contact {
  let outward = normalize_or(normal, vec3f(0.0, 1.0, 0.0));
  let height = dot(move_start - point, outward);
  let toi = saturate(height / max(dot(move_start - to, outward), 1e-30));
  let on_path = mix(move_start, to, toi);
  return contact_at(toi, on_path - outward * dot(on_path - point, outward), outward, 0.0, 0.0, false);
}

fn sphere_contact(to: vec3f, center: vec3f, radius: f32) -> Contact {
  let start = move_start - center;
  let path = to - move_start;
  let toi = share_to_ball(start, path, radius);
  if toi > 1.0 {
    return Contact();
  }
  let outward = normalize_or(start + toi * path, vec3f(0.0, 1.0, 0.0));
  return contact_at(toi, center + radius * outward, outward, 0.0, 0.0, false);
}

fn box_contact(to: vec3f, center: vec3f, half_size: vec3f, basis: mat3x3f) -> Contact {
  let start = (move_start - center) * basis;
  let path = (to - move_start) * basis;
  let outside = abs(start) - half_size;
  var toi = 0.0;
  var axis = largest_axis(outside);
  if largest_of(outside) > 0.0 {
    // The slab test.
    let abs_path = max(abs(path), vec3f(1e-15));
    let ahead = select(-start, start, path < vec3f());
    let enter = (ahead - half_size) / abs_path;
    toi = largest_of(enter);
    axis = largest_axis(enter);
    if toi < 0.0 || toi > 1.0 || any((ahead + half_size) / abs_path < vec3f(toi)) {
      return Contact();
    }
  }
  let outward = axis * select(vec3f(1.0), vec3f(-1.0), start < vec3f());
  let point = select(start + toi * path, outward * half_size, axis > vec3f());
  return contact_at(toi, center + basis * point, basis * outward, 0.0, 0.0, false);
}

fn capsule_contact(to: vec3f, start: vec3f, end: vec3f, radius: f32) -> Contact {
  let axis = normalize_or(end - start, vec3f(0.0, 1.0, 0.0));
  let axis_length = distance(start, end);
  let offset = move_start - start;
  let path = to - move_start;

  // Projected along the axis, the cylinder test is a sphere test.
  var toi = share_to_ball(offset - axis * dot(offset, axis), path - axis * dot(path, axis), radius);
  let height = dot(offset + toi * path, axis);
  if height < 0.0 || height > axis_length {
    toi = min(share_to_ball(offset, path, radius), share_to_ball(move_start - end, path, radius));
  }
  if toi > 1.0 {
    return Contact();
  }
  let point = offset + toi * path;
  let on_axis = axis * clamp(dot(point, axis), 0.0, axis_length);
  let outward = normalize_or(point - on_axis, frame_around(axis)[0]);
  return contact_at(toi, start + on_axis + radius * outward, outward, 0.0, 0.0, false);
}
