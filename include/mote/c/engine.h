/* The version, handles, the engine, and the outcome of a call. Part of mote.h. */
#ifndef MOTE_C_ENGINE_H
#define MOTE_C_ENGINE_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* CMake's mote::c defines MOTE_SHARED. */
#if defined(_WIN32) && defined(MOTE_EXPORTS)
#define MOTE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(MOTE_SHARED)
#define MOTE_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

/* Before 1.0, a new minor version may change the layout of structs. */
#define MOTE_VERSION_MAJOR 0
#define MOTE_VERSION_MINOR 1
#define MOTE_VERSION_PATCH 0
#define MOTE_VERSION_NUMBER ((MOTE_VERSION_MAJOR * 1000000) + (MOTE_VERSION_MINOR * 1000) + MOTE_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/* The MOTE_VERSION_NUMBER that the library was built with. */
MOTE_API uint32_t mote_version(void);

typedef struct MoteEngine MoteEngine;
typedef struct MoteStage MoteStage;
typedef struct MotePlayer MotePlayer;
typedef struct MoteGovernor MoteGovernor;
typedef struct MoteReading MoteReading;
typedef struct MoteCompiledEffect MoteCompiledEffect;

/* These handles are never 0, and their engine never reuses them, so one that has outlived its object is refused. */
typedef uint64_t MoteEffect;
typedef uint64_t MoteInstance;
typedef uint64_t MoteView;

typedef struct MoteEngineDesc {
  WGPUDevice device;                /* Default limits and no features are enough. */
  double max_frame_seconds;         /* The most that one mote_update advances: 0.25 by default. */
  uint64_t memory_limit;            /* Bytes of GPU memory past which work is refused. By default there is no limit. */
  double nanoseconds_per_timestamp; /* Above 0, passes are timed. Needs the timestamp-query feature. */
  bool avoids_idle_workgroups;      /* Set it for SwiftShader, on which those cost as much as any other. */
  uint32_t max_events;              /* The most that one update can report: 8192 by default. */
  uint32_t max_warm_up_steps;       /* The most that one call records, to keep frames short. By default no limit. */
  const MoteEngine* shares_with;    /* Its pipelines, textures, timer and memory limit serve this one too. */
} MoteEngineDesc;

/* A problem that belongs to no file has an empty `file` and line 0. */
typedef struct MoteProblem {
  const char* message;
  const char* file;
  uint32_t line;       /* From 1. */
  uint32_t column;     /* From 1, in characters. */
  const char* excerpt; /* The line itself and, beneath it, a caret. */
} MoteProblem;

typedef struct MoteWantedFile {
  const char* path;
  bool is_image;
  bool is_mesh;     /* For these two, give a model, or an OBJ's bytes. */
  bool is_points;   /* Its faces are not needed. */
  const char* text; /* If not null, this is wanted as an image, in the font at `path`, or a default if that is empty. */
} MoteWantedFile;

typedef struct MoteOutcome {
  size_t problem_count;
  const MoteProblem* problems;
  size_t wanted_count;
  const MoteWantedFile* wanted; /* Files that a source needed and did not have. Add them, and call again. */
  const char* text;             /* All the problems, ready to print. */
} MoteOutcome;

/* Null only for want of memory. With a null `desc`, or if its outcome has problems, it has no device, and serves only
 * the functions under "Files". */
MOTE_API MoteEngine* mote_engine_create(const MoteEngineDesc* desc);

/* Another handle to the same engine, with an outcome of its own, for another thread. Destroy each. */
MOTE_API MoteEngine* mote_engine_share(const MoteEngine* engine);

/* Destroy its stages and players first. As with every destroy function, null is ignored. */
MOTE_API void mote_engine_destroy(MoteEngine* engine);

/* Of the latest call that can fail, on the engine or on its stages and players. Valid until the next. */
MOTE_API const MoteOutcome* mote_outcome(const MoteEngine* engine);

/* Bytes of GPU memory: in all, and the part that holds particles. */
MOTE_API uint64_t mote_memory(const MoteEngine* engine);
MOTE_API uint64_t mote_particle_memory(const MoteEngine* engine);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
