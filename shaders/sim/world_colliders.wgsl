// The host's colliders, which all effects share.
#import "shared/world.wgsl"
#import "lib/spin.wgsl"
#import "sim/collider_shapes.wgsl"

struct WorldColliders {
  count: u32,
  colliders: array<WorldCollider, MAX_WORLD_COLLIDERS>,
}

@binding(auto) var<uniform> world_colliders: WorldColliders;

// `seconds` of the host's are from the time of the collider's pose to the end of the move.
fn shape_contact(collider: WorldCollider, center: vec3f, seconds: f32, to: vec3f) -> Contact {
  let basis = matrix_of_quaternion(spin_quaternion(collider.rotation, degrees(collider.angular_velocity), seconds));
  if collider.kind == PLANE_COLLIDER {
    return plane_contact(to, center, basis * collider.shape);
  }
  if collider.kind == SPHERE_COLLIDER {
    return sphere_contact(to, center, collider.shape.x);
  }
  if collider.kind == BOX_COLLIDER {
    return box_contact(to, center, collider.shape, basis);
  }
  return capsule_contact(to, center - basis[1] * collider.shape.y, center + basis[1] * collider.shape.y, collider.shape.x);
}

// In world space.
fn first_world_contact(p: Particle) -> Contact {
  let inverse_speed = table.rows[instance_index].instance.inverse_speed;
  let seconds = (table.rows[instance_index].instance.seconds_after_frame - move_end_steps_ago * STEP_SECONDS) * inverse_speed;
  let move_seconds = dt * inverse_speed;
  let move_length = distance(p.position, move_start);
  var first = Contact();
  for (var i = 0u; i < world_colliders.count; i++) {
    let velocity = world_colliders.colliders[i].velocity;
    let center = world_colliders.colliders[i].center + velocity * seconds;
    // The broad phase: bounding spheres of the collider and of the relative move.
    let radius = world_colliders.colliders[i].bounding_radius + move_length + length(velocity) * move_seconds * (1.0 + look_ahead_moves);
    if distance(p.position, center) <= radius {
      let collider = world_colliders.colliders[i];
      let motion = ColliderMotion(center, velocity * move_seconds, collider.angular_velocity * move_seconds, 1.0);
      let local = enter_collider_frame(p, motion);
      let contact = leave_collider_frame(shape_contact(collider, center, seconds, local.position), motion);
      first = earlier_contact(first, contact, local.position);
    }
  }
  return first;
}

// In simulation space.
fn world_contact(p: Particle) -> Contact {
  if !LOCAL_SPACE {
    return first_world_contact(p);
  }
  let world_from_local = world_from_local_at(move_end_steps_ago);
  let local_start = move_start;
  var in_world = p;
  in_world.position = vec4f(p.position, 1.0) * world_from_local;
  move_start = vec4f(move_start, 1.0) * world_from_local;
  var contact = first_world_contact(in_world);
  move_start = local_start;
  let local_from_world = affine_inverse(world_from_local);
  contact.point = vec4f(contact.point, 1.0) * local_from_world;
  contact.normal = transform_normal(local_from_world, contact.normal);
  contact.shift = vec4f(contact.shift, 0.0) * local_from_world;
  contact.arc_offset = vec4f(contact.arc_offset, 0.0) * local_from_world;
  return contact;
}
