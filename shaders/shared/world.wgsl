// What the host's world and the particles tell each other: its colliders, and their events.

const MAX_WORLD_COLLIDERS = 512u;

const PLANE_COLLIDER = 0u;
const SPHERE_COLLIDER = 1u;
const BOX_COLLIDER = 2u;
const CAPSULE_COLLIDER = 3u;

// In world space, at the end of the host's frame.
struct WorldCollider {
  center: vec3f,
  kind: u32,
  // A unit quaternion.
  rotation: vec4f,
  // A box's half extents; a plane's normal; or a radius, and half the distance between a capsule's ends.
  shape: vec3f,
  bounding_radius: f32,
  velocity: vec3f,
  // In radians a second.
  angular_velocity: vec3f,
}

// In world space.
struct HostEvent {
  position: vec3f,
  instance_handle: u32,
  normal: vec3f,
  // Twice the emitter's index, plus 1 for a collision.
  source: u32,
  velocity: vec3f,
  particle: u32,
}

// Their count is padded to this, and they follow it.
const HOST_EVENTS_OFFSET = 16u;
