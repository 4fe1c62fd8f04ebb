/* Reading back. Part of mote.h. */
#ifndef MOTE_C_READBACK_H
#define MOTE_C_READBACK_H

#include "mote/c/engine.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteCounts {
  uint64_t alive;
  uint64_t spawned;
  uint64_t overflowed; /* Births dropped for want of capacity, or past the limits on events. */
  uint64_t invalid;    /* Particles dropped because a value of theirs was not finite. */
  bool was_crowded;    /* Since the start: a neighbour search was subsampled. */
  bool was_softened;   /* Likewise: cloth or fluid needed more substeps than the limit. */
  bool had_too_many_events;
  uint64_t just_died; /* In the latest step. */
} MoteCounts;

typedef struct MoteColumn {
  const char* name;
} MoteColumn;

/* What a pass's cost scales with. */
typedef enum MotePassCategory {
  MotePassCategory_Simulation,
  MotePassCategory_Drawing,
  MotePassCategory_Resolution,
  MotePassCategory_Fixed
} MotePassCategory;

typedef struct MotePassTiming {
  const char* name;
  double milliseconds;
  MotePassCategory category;
} MotePassTiming;

/* Maxima over some views. */
typedef struct MoteDrawStats {
  /* Above 0, more particles had to be sorted than the device has room for. This fraction was left out, and the rest
   * made up for it. */
  float dropped_fraction;
  float overdraw; /* The most fragments that compute blended into a pixel, or an upper bound. It is 0 below 16. */
} MoteDrawStats;

/* Has the fields that were asked for, or else an error. */
typedef struct MoteAnswer {
  const char* error;
  size_t emitter_count;
  const MoteCounts* emitters;
  size_t column_count;
  const MoteColumn* columns; /* x, y, z, vx, vy, vz, age, lifetime, and then the user's attributes. */
  size_t id_count;
  const uint32_t* ids; /* Of the living, in order of birth. */
  size_t value_count;
  const float* values; /* One row of `columns` for each id. */
  double milliseconds; /* From the start of the first pass to the end of the last. */
  size_t pass_count;
  const MotePassTiming* passes; /* Those of one name are summed. */
  MoteDrawStats draw_stats;
} MoteAnswer;

/* These three return a reading even if they fail, and its answer then has an `error`.
 *
 * The state after the latest step, which ends at the time shown or less than a step beyond it. */
MOTE_API MoteReading* mote_read_counts(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance);
MOTE_API MoteReading* mote_read_particles(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance,
                                          size_t emitter);

/* GPU time of the passes recorded since the last mote_submitted. */
MOTE_API MoteReading* mote_read_timings(MoteEngine* engine, WGPUCommandEncoder encoder);

/* Of the views prepared since the last call. A player calls it itself. */
MOTE_API MoteReading* mote_read_draw_stats(MoteEngine* engine, WGPUCommandEncoder encoder);

/* Null until the GPU has answered, while the host processes WebGPU's events. Valid until the reading is destroyed,
 * which may be at any time, even after its engine. */
MOTE_API const MoteAnswer* mote_answer(MoteReading* reading);
MOTE_API void mote_reading_destroy(MoteReading* reading);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
