/* The host's world: its colliders, its origin, and the events that come back. Part of mote.h. */
#ifndef MOTE_C_WORLD_H
#define MOTE_C_WORLD_H

#include "mote/c/engine.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef enum MoteColliderType {
  MoteColliderType_Plane,
  MoteColliderType_Sphere,
  MoteColliderType_Box,
  MoteColliderType_Capsule
} MoteColliderType;

/* A solid for the module collide_world. Its lengths' zeros are zeros. */
typedef struct MoteCollider {
  MoteColliderType type;
  float center[3];           /* For a plane, any point on it. */
  float rotation[4];         /* A quaternion, as x, y, z, w. */
  float normal[3];           /* Of a plane, before its rotation: up by default. */
  float size[3];             /* A box's full extents. */
  float radius;              /* Of a sphere or a capsule. */
  float height;              /* Between the centres of a capsule's ends, along its y axis. */
  float velocity[3];         /* One that moves must give these, to sweep particles along and not pass through them. */
  float angular_velocity[3]; /* The axis, times radians a second. */
} MoteCollider;

typedef struct MoteColliders {
  size_t collider_count; /* At most 512. */
  const MoteCollider* colliders;
} MoteColliders;

/* Replaces them all. Give them as they will be at the end of the next update. */
MOTE_API bool mote_set_colliders(MoteEngine* engine, const MoteColliders* colliders);

/* Floating origin: the point `offset`, of 3 numbers, becomes the origin. It is subtracted from the positions of all
 * instances, particles, colliders and waiting bursts and events. Points that a file or params give are not changed. */
MOTE_API bool mote_shift_origin(MoteEngine* engine, const float* offset);

typedef enum MoteEventType { MoteEventType_Death, MoteEventType_Collision } MoteEventType;

/* A collision or a death that an emitter's `report` asks for. */
typedef struct MoteEvent {
  MoteEffect effect;
  MoteInstance instance; /* It may have been destroyed since. */
  uint32_t emitter;      /* An index into its effect's emitters. */
  uint32_t particle;     /* Its `id`. */
  MoteEventType type;
  float position[3];
  float normal[3];   /* Of the surface; up, for a death that no collider caused. */
  float velocity[3]; /* Before the impact. */
  float speed;
} MoteEvent;

typedef struct MoteEvents {
  size_t event_count;
  const MoteEvent* events;
  uint64_t dropped; /* Those past `max_events` in an update, or 16 times that while waiting to be taken. */
} MoteEvents;

/* Those that have arrived since the last call, each once. They come a few frames late, while the host processes
 * WebGPU's events, and nothing waits for them. Valid until the next call of this function on the engine. */
MOTE_API const MoteEvents* mote_take_events(MoteEngine* engine);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
