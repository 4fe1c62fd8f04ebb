/* Loading and reloading effects. Part of mote.h. */
#ifndef MOTE_C_EFFECTS_H
#define MOTE_C_EFFECTS_H

#include "mote/c/files.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteParamInfo {
  const char* name;
  size_t value_count;
  const float* value; /* The default, at time 0: 1, 3 or 4 numbers. */
  float min;
  float max;
  bool is_animated;   /* The default is a curve or an expression, which it follows until a host sets it. */
  bool is_simulated;  /* More than the appearance depends on it. */
  bool needs_restart; /* Births that do not recur read it, so a new value shows only after a restart. */
} MoteParamInfo;

typedef struct MoteEmitterInfo {
  const char* name;
  uint32_t capacity;    /* The most that may be alive in one instance. */
  uint32_t state_bytes; /* What a step reads, and then writes, for one particle. */
} MoteEmitterInfo;

/* Points or a mesh that the host gives each instance. See mote_set_points. */
typedef struct MoteInputInfo {
  const char* name;
  bool is_mesh;
} MoteInputInfo;

typedef struct MoteEffectInfo {
  uint32_t steps_per_second;
  size_t param_count;
  const MoteParamInfo* params;
  size_t emitter_count;
  const MoteEmitterInfo* emitters;
  double trail_seconds;      /* How much of the past its trails show; 0 without trails. */
  bool collides_with_depth;  /* It wants mote_collide_with. */
  bool has_crowds;           /* Some particles interact: their steps are costly, and are never thinned. */
  uint32_t steps_per_submit; /* Of one instance, with no risk of a driver's time-out. */
  bool is_staged;
  uint32_t version;       /* Counts the reloads that have taken over. */
  bool is_scene_animated; /* Its [view] depends on the time or the params: see mote_instance_scene. */
  size_t input_count;
  const MoteInputInfo* inputs;
  double survey_origin[3]; /* What was subtracted from its point clouds that are in survey coordinates. */
  bool refracts;           /* It has distortion or a liquid, and so wants a view's `color`. */

  /* With their sub-emitters. They are not among `emitters`, and a burst on one does nothing. */
  size_t disabled_emitter_count;
  const MoteEmitterInfo* disabled_emitters; /* They have only names. */

  /* The latest versions that changed more than the appearance, and that changed births which do not recur. */
  uint32_t simulation_version;
  uint32_t one_shot_version;
} MoteEffectInfo;

typedef struct MoteShader {
  const char* name;
  const char* wgsl;
} MoteShader;

/* While it is pending its shaders are being checked, and its instances wait at their start. */
typedef enum MoteEffectState { MoteEffectState_Failed, MoteEffectState_Pending, MoteEffectState_Ready } MoteEffectState;

/* Reads and compiles. Where WebGPU reports shader errors later, they come through mote_state. */
MOTE_API MoteEffect mote_load(MoteEngine* engine, const MoteSource* source);

/* Puts a new version in an effect's place; if it is bad, the old one stays. Changing a number compiles nothing,
 * unless it takes a capacity past 4,096.
 * Instances carry on, unless the emitters, what their particles store, the seed or the step have changed: then they
 * restart. */
MOTE_API bool mote_reload(MoteEngine* engine, MoteEffect effect, const MoteSource* source);

/* A version whose shaders were pending takes over in the first update after they are ready. This does so sooner. */
MOTE_API bool mote_finish_reload(MoteEngine* engine, MoteEffect effect);

/* Copies a MoteFile's `texture` again, outside any pass, after its contents have changed. */
MOTE_API bool mote_refresh_texture(MoteEngine* engine, WGPUCommandEncoder encoder, WGPUTextureView texture);

/* With its instances. */
MOTE_API void mote_unload(MoteEngine* engine, MoteEffect effect);

/* Puts the problems that came late, of a load or a reload, in the outcome. */
MOTE_API MoteEffectState mote_state(MoteEngine* engine, MoteEffect effect);

/* Valid until the next call of this function on the engine, or until the effect is reloaded or unloaded. */
MOTE_API const MoteEffectInfo* mote_info(MoteEngine* engine, MoteEffect effect);

/* The shaders that were generated for it, from index 0; false past the last. Valid until it is reloaded or unloaded. */
MOTE_API bool mote_shader(MoteEngine* engine, MoteEffect effect, size_t index, MoteShader* shader);

/* As mote_schema, with the modules that it was loaded with. The two share their result's storage. */
MOTE_API const MoteSchema* mote_effect_schema(MoteEngine* engine, MoteEffect effect);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
