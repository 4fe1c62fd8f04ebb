/* Instances of effects. Part of mote.h. */
#ifndef MOTE_C_INSTANCES_H
#define MOTE_C_INSTANCES_H

#include "mote/c/engine.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteInstanceDesc {
  bool has_seed; /* Otherwise the first instance has the file's seed, and each later one another. */
  uint32_t seed;
  double start_time;          /* What its clock reads at first. Nothing earlier happens, bursts included. */
  float world_from_local[16]; /* Places births, and all of an emitter whose `space` is local. */
  bool destroy_when_done;     /* Fire and forget: the first update after mote_is_done holds destroys it. */
  uint32_t layers;            /* A view draws it if they have a bit in common. 1 by default. */
} MoteInstanceDesc;

/* Where one burst happens, in world space. What is left out is as the instance is at the time of the call. */
typedef struct MoteBurstDesc {
  bool has_position;
  float position[3];
  bool has_normal;
  float normal[3];   /* The emitter is turned so that its y axis, and `shape.normal`, point this way. */
  float velocity[3]; /* Added to each birth's. */
} MoteBurstDesc;

/* An axis-aligned bounding box (AABB), in world space. */
typedef struct MoteBounds {
  bool is_empty;
  float min[3];
  float max[3];
} MoteBounds;

/* Reserves the instance's memory. Its clock starts with the next update. */
MOTE_API MoteInstance mote_spawn(MoteEngine* engine, MoteEffect effect, const MoteInstanceDesc* desc);
MOTE_API void mote_destroy(MoteEngine* engine, MoteInstance instance);

/* Until it is destroyed, by the host or by itself. */
MOTE_API bool mote_exists(const MoteEngine* engine, MoteInstance instance);

/* Back to its start, keeping its seed, transform and params. */
MOTE_API bool mote_restart(MoteEngine* engine, MoteInstance instance);

/* Ends its rates and bursts until a restart. The living finish their lives, and still trigger their sub-emitters. */
MOTE_API bool mote_stop(MoteEngine* engine, MoteInstance instance);

/* Whether none of its particles are alive, and none will be born unless the host asks; false on failure too. The GPU's
 * answer comes a few frames late, so ask in every frame. */
MOTE_API bool mote_is_done(MoteEngine* engine, MoteInstance instance);

/* None are alive, and none will be born until the host changes a param, the pointer, the viewport or its transform, or
 * asks for some. If it is staged, its scene is still too. It is as late as mote_is_done. */
MOTE_API bool mote_is_idle(MoteEngine* engine, MoteInstance instance);

/* `count` births at the start of the next step. The emitter and all that it triggers must have a `capacity`. */
MOTE_API bool mote_burst(MoteEngine* engine, MoteInstance instance, const char* emitter, uint32_t count);
MOTE_API bool mote_burst_at(MoteEngine* engine, MoteInstance instance, const char* emitter, uint32_t count,
                            const MoteBurstDesc* desc);

/* Around all that it draws, leaving out sizes in pixels. It comes a few frames late, from the first step after this is
 * asked of the effect. Valid until the next call of this function on the engine. */
MOTE_API const MoteBounds* mote_bounds(MoteEngine* engine, MoteInstance instance);

/* A hidden instance is still simulated. */
MOTE_API bool mote_set_visible(MoteEngine* engine, MoteInstance instance, bool is_visible);
MOTE_API bool mote_set_layers(MoteEngine* engine, MoteInstance instance, uint32_t layers);

/* Where it will be at the end of the next update. A move spreads births along the way there, and a teleport does not.
 */
MOTE_API bool mote_move(MoteEngine* engine, MoteInstance instance, const float* world_from_local);
MOTE_API bool mote_teleport(MoteEngine* engine, MoteInstance instance, const float* world_from_local);

/* Of its clock, up to 64. At first 1; 0 pauses. */
MOTE_API bool mote_set_speed(MoteEngine* engine, MoteInstance instance, double speed);

/* A vector may omit z, and a colour its alpha. A value outside the param's range is refused. */
MOTE_API bool mote_set_param(MoteEngine* engine, MoteInstance instance, const char* name, const float* value,
                             size_t count);

MOTE_API MoteEffect mote_effect_of(MoteEngine* engine, MoteInstance instance);

/* Back to its default. One that is a curve or an expression follows that again. */
MOTE_API bool mote_reset_param(MoteEngine* engine, MoteInstance instance, const char* name);

/* From a value as mote_parse_param reads it. */
MOTE_API bool mote_set_param_text(MoteEngine* engine, MoteInstance instance, MoteEffect its_effect, const char* name,
                                  const char* text);

/* In seconds. Negative on failure, and until an update has taken it through its start and any warm-up. */
MOTE_API double mote_time(MoteEngine* engine, MoteInstance instance);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
