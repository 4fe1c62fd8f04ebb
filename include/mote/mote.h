/* The flat C API, for other languages. The browser package calls it too. Each function is the C++ one of the same name,
 * and the contracts are there. Zero in a description means the default.
 *
 * A call that fails returns false, 0 or null, and mote_outcome says why. */
#ifndef MOTE_H
#define MOTE_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteEngine MoteEngine;
typedef struct MoteStage MoteStage;
typedef struct MoteGovernor MoteGovernor;
typedef struct MoteReading MoteReading;
typedef uint64_t MoteEffect;
typedef uint64_t MoteInstance;
typedef uint64_t MoteView;

/* The engine. */

typedef struct MoteEngineDesc {
  WGPUDevice device;
  double max_frame_seconds;
  uint64_t memory_limit;
  double nanoseconds_per_timestamp;
} MoteEngineDesc;

typedef struct MoteProblem {
  const char* message;
  const char* file;
  uint32_t line;
  uint32_t column;
  const char* excerpt;
} MoteProblem;

typedef struct MoteWantedFile {
  const char* path;
  bool is_image;
} MoteWantedFile;

typedef struct MoteOutcome {
  size_t problem_count;
  const MoteProblem* problems;
  size_t wanted_count;
  const MoteWantedFile* wanted; /* Files that a load needed and was not given. Add them, and load again. */
} MoteOutcome;

/* Null only for want of memory. If its outcome has problems, it is good only for mote_engine_destroy. */
MoteEngine* mote_engine_create(const MoteEngineDesc* desc);
void mote_engine_destroy(MoteEngine* engine);

/* Of the latest call on the engine or on its stages, and valid until the next. */
const MoteOutcome* mote_outcome(const MoteEngine* engine);

/* Bytes of GPU memory. */
uint64_t mote_memory(const MoteEngine* engine);

/* Effects. */

typedef struct MoteFile {
  const char* path;
  size_t byte_count;
  const uint8_t* bytes; /* Text, or an image's sRGB RGBA with straight alpha, top row first. */
  uint32_t width;
  uint32_t height;
  const char* error; /* In place of the bytes: why it could not be read. */
} MoteFile;

typedef struct MoteSource {
  MoteFile text;
  size_t file_count;
  const MoteFile* files;
  bool staged;
} MoteSource;

typedef struct MoteParamInfo {
  const char* name;
  size_t value_count;
  const float* value;
  float min;
  float max;
} MoteParamInfo;

typedef struct MoteEmitterInfo {
  const char* name;
  uint32_t capacity;
} MoteEmitterInfo;

typedef struct MoteEffectInfo {
  uint32_t steps_per_second;
  size_t param_count;
  const MoteParamInfo* params;
  size_t emitter_count;
  const MoteEmitterInfo* emitters;
  double trail_seconds; /* How much of the past its trails show; 0 without trails. */
  bool collides_with_depth;
  bool has_crowds;
  uint32_t steps_per_submit;
} MoteEffectInfo;

typedef enum MoteEffectState { MoteEffectState_Failed, MoteEffectState_Pending, MoteEffectState_Ready } MoteEffectState;

MoteEffect mote_load(MoteEngine* engine, const MoteSource* source);
bool mote_reload(MoteEngine* engine, MoteEffect effect, const MoteSource* source);
void mote_unload(MoteEngine* engine, MoteEffect effect);

/* Puts the problems that came late, of a load or a reload, in the outcome. */
MoteEffectState mote_state(MoteEngine* engine, MoteEffect effect);

/* Valid until the next call of this function on the engine, or of one that changes the effect. */
const MoteEffectInfo* mote_info(MoteEngine* engine, MoteEffect effect);

/* Instances. Matrices are 16 floats, column-major. */

typedef struct MoteInstanceDesc {
  bool has_seed;
  uint32_t seed;
  double start_time;
} MoteInstanceDesc;

MoteInstance mote_spawn(MoteEngine* engine, MoteEffect effect, const MoteInstanceDesc* desc);
void mote_destroy(MoteEngine* engine, MoteInstance instance);
bool mote_restart(MoteEngine* engine, MoteInstance instance);
bool mote_stop(MoteEngine* engine, MoteInstance instance);
bool mote_is_done(MoteEngine* engine, MoteInstance instance); /* False on failure too. */
bool mote_burst(MoteEngine* engine, MoteInstance instance, const char* emitter, uint32_t count);
bool mote_move(MoteEngine* engine, MoteInstance instance, const float* world_from_local);
bool mote_teleport(MoteEngine* engine, MoteInstance instance, const float* world_from_local);
bool mote_set_speed(MoteEngine* engine, MoteInstance instance, double speed);
bool mote_set_param(MoteEngine* engine, MoteInstance instance, const char* name, const float* value, size_t count);

/* From a value as a person types it, such as "#ffa640". */
bool mote_set_param_text(MoteEngine* engine, MoteInstance instance, MoteEffect its_effect, const char* name,
                         const char* text);

/* Negative on failure, and until an update has taken it through its start and any warm-up. */
double mote_time(MoteEngine* engine, MoteInstance instance);

/* A frame. */

typedef struct MoteInputs {
  float viewport[2];
  bool has_pointer;
  float pointer[3];
  float simulated_share;
} MoteInputs;

typedef struct MoteViewDesc {
  float view_from_world[16];
  float clip_from_view[16];
  uint32_t width;
  uint32_t height;
  float pixel_ratio;
  WGPUTextureFormat color_format;
  WGPUTextureFormat depth_format;
  uint32_t samples;
  WGPUTextureView depth;
  bool reversed_depth;
  float white; /* 1 / exposure */
  float drawn_share;
  float light_direction[3]; /* If it is zero, all of the light is the default. */
  float light_color[3];
  float ambient[3];
} MoteViewDesc;

bool mote_update(MoteEngine* engine, WGPUCommandEncoder encoder, double seconds, const MoteInputs* inputs);
bool mote_collide_with(MoteEngine* engine, WGPUCommandEncoder encoder, const MoteViewDesc* desc);
MoteView mote_prepare(MoteEngine* engine, WGPUCommandEncoder encoder, const MoteViewDesc* desc);
bool mote_draw(MoteEngine* engine, WGPURenderPassEncoder pass, MoteView view);
void mote_submitted(MoteEngine* engine);

/* Reading back. */

typedef struct MoteCounts {
  uint64_t alive;
  uint64_t spawned;
  uint64_t overflowed;
  uint64_t invalid;
  bool was_crowded;
  bool was_softened;
} MoteCounts;

typedef struct MoteColumn {
  const char* name;
} MoteColumn;

/* Has the fields that were asked for, or else an error. */
typedef struct MoteAnswer {
  const char* error;
  size_t emitter_count;
  const MoteCounts* emitters;
  size_t column_count;
  const MoteColumn* columns;
  size_t id_count;
  const uint32_t* ids;
  size_t value_count;
  const float* values;
  double milliseconds;
} MoteAnswer;

MoteReading* mote_read_counts(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance);
MoteReading* mote_read_particles(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance, size_t emitter);
MoteReading* mote_read_timings(MoteEngine* engine, WGPUCommandEncoder encoder);

/* Null until the GPU has answered. Valid until the reading is destroyed, which may be at any time. */
const MoteAnswer* mote_answer(MoteReading* reading);
void mote_reading_destroy(MoteReading* reading);

/* The stage, which shows an effect as its [view] says. Destroy it before its engine. */

typedef struct MoteQuality {
  float simulated;
  float drawn;
  float resolution;
} MoteQuality;

typedef struct MoteStageFrame {
  uint32_t width;
  uint32_t height;
  double seconds;
  WGPUTextureView target;
  WGPUTextureFormat format;
  float pixel_ratio;
  bool transparent;
  MoteQuality quality;
} MoteStageFrame;

MoteStage* mote_stage_create(MoteEngine* engine);
void mote_stage_destroy(MoteStage* stage);
bool mote_stage_render(MoteStage* stage, WGPUCommandEncoder encoder, MoteEffect effect, const MoteStageFrame* frame);
void mote_stage_clear_trails(MoteStage* stage);

/* Puts the pointer of `inputs` under a logical pixel of its viewport, as the effect's camera sees it. */
bool mote_aim_pointer(MoteEngine* engine, MoteEffect effect, float x, float y, MoteInputs* inputs);

/* Adaptive quality. */

typedef enum MoteAdapterKind {
  MoteAdapterKind_Discrete,
  MoteAdapterKind_Integrated,
  MoteAdapterKind_Software
} MoteAdapterKind;

typedef struct MoteGovernorDesc {
  double target_milliseconds;
  MoteAdapterKind adapter;
  uint64_t particles;
  uint32_t width;
  uint32_t height;
} MoteGovernorDesc;

MoteGovernor* mote_governor_create(const MoteGovernorDesc* desc);
void mote_governor_destroy(MoteGovernor* governor);
void mote_governor_set_target(MoteGovernor* governor, double milliseconds);
void mote_governor_quality(const MoteGovernor* governor, MoteQuality* quality);

/* `timings` is from mote_read_timings. Where there are no timestamps, give null and a time measured some other way. */
void mote_governor_watch(MoteGovernor* governor, const MoteReading* timings, double milliseconds, double seconds);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
