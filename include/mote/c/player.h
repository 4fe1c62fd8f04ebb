/* Adaptive quality, and the player: one instance on a stage, with pausing, seeking and pacing. Part of mote.h. */
#ifndef MOTE_C_PLAYER_H
#define MOTE_C_PLAYER_H

#include "mote/c/readback.h"
#include "mote/c/stage.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

/* ---- Adaptive quality: holds a frame time by lowering whatever costs most ---- */

typedef enum MoteAdapterKind {
  MoteAdapterKind_Discrete,
  MoteAdapterKind_Integrated,
  MoteAdapterKind_Software
} MoteAdapterKind;

typedef struct MoteGovernorDesc {
  double target_milliseconds; /* Of GPU time in a frame: 14 by default. The rest is for the first guess. */
  MoteAdapterKind adapter;
  uint64_t particles; /* The sum of the capacities will do. */
  uint32_t width;
  uint32_t height;
} MoteGovernorDesc;

/* Null only for want of memory. */
MOTE_API MoteGovernor* mote_governor_create(const MoteGovernorDesc* desc);
MOTE_API void mote_governor_destroy(MoteGovernor* governor);
MOTE_API void mote_governor_set_target(MoteGovernor* governor, double milliseconds);
MOTE_API void mote_governor_quality(const MoteGovernor* governor, MoteQuality* quality);

/* Takes the cost of a frame that was made at the current quality, and stood for `seconds` of real time. `timings` is
 * from mote_read_timings, and need not have been answered. Without timestamps, give null and `milliseconds` measured
 * some other way, or 0 to go by the frame rate. */
MOTE_API void mote_governor_watch(MoteGovernor* governor, const MoteReading* timings, double milliseconds,
                                  double seconds);

/* ---- The player: one instance on a stage, with pausing, seeking, pacing and adaptive quality ---- */

typedef struct MotePlayerDesc {
  MoteAdapterKind adapter;
  bool lazy_stage; /* Compiles the stage only when something is first drawn. Not for drawing in a browser. */
} MotePlayerDesc;

/* Zeros are zeros here. Start from mote_player_state. */
typedef struct MotePlayerSettings {
  bool paused;
  double speed; /* From 0 to 64. */
  bool adaptive;
  uint32_t sharers; /* The frame budget is divided among this many players. */
} MotePlayerSettings;

typedef struct MotePlayerState {
  MotePlayerSettings settings;
  MoteCamera camera;
  double time;     /* Reached, in seconds. */
  bool is_seeking; /* A reload that restarts a paused effect starts a seek, back to where it was. */
  double seek_target;
  MoteQuality quality;
  float simulated_share;    /* Of the latest steps. Unlike the quality, it does not change while paused. */
  MoteDrawStats draw_stats; /* Of some recent frames. */
} MotePlayerState;

typedef struct MotePlayerFrame {
  MoteStageFrame picture; /* The player chooses its quality, and adds the time that it has advanced to its seconds. */
  float viewport[2];      /* In logical pixels; by default the picture's size over its pixel ratio. */
  bool has_pointer;
  float pointer[2]; /* In logical pixels. */
} MotePlayerFrame;

/* How much of a seek is drawn, for trails: what they will show, nothing, or every tick. Only the last gives the picture
 * of `mote render` to the bit. */
typedef enum MoteSeekHistory { MoteSeekHistory_Visible, MoteSeekHistory_None, MoteSeekHistory_All } MoteSeekHistory;

typedef struct MotePointerKey {
  double time;
  float pixel[2];
} MotePointerKey;

typedef struct MoteSeekDesc {
  MoteSeekHistory history;
  bool is_thinned; /* Simulates at the present quality, and not in full. */
  size_t pointer_count;
  const MotePointerKey* pointer; /* A scripted pointer, in order of time, which moves in straight lines. */
} MoteSeekDesc;

typedef enum MoteSeekStatus {
  MoteSeekStatus_Failed,
  MoteSeekStatus_Done,
  MoteSeekStatus_More, /* Submit, and call again. */
  MoteSeekStatus_Wait  /* Submit, let the GPU catch up, and call mote_player_end_seek_batch first. */
} MoteSeekStatus;

MOTE_API MotePlayer* mote_player_create(MoteEngine* engine, const MotePlayerDesc* desc);
MOTE_API void mote_player_destroy(MotePlayer* player);

/* Takes over the clock of an instance, from its start, and follows reloads of its effect. The host still sets its
 * params, moves it and destroys it. Load the effect as `staged`. The stage draws all of an engine's instances, so give
 * each player an engine of its own unless they are to share a picture. A reload while paused clears the trails. */
MOTE_API bool mote_player_play(MotePlayer* player, MoteInstance instance);

/* Stops playing, and goes back to the default scene. The instance stays in the picture until it is destroyed. */
MOTE_API void mote_player_close(MotePlayer* player);

MOTE_API void mote_player_state(const MotePlayer* player, MotePlayerState* state);

/* Settings and a camera that are out of range make the next frame fail. */
MOTE_API void mote_player_configure(MotePlayer* player, const MotePlayerSettings* settings);

/* In place of the file's, and of its animation, until it is reset or a reload changes the file's. */
MOTE_API void mote_player_set_camera(MotePlayer* player, const MoteCamera* camera);
MOTE_API void mote_player_reset_camera(MotePlayer* player);

/* Also ends a seek. */
MOTE_API bool mote_player_restart(MotePlayer* player);

/* Starts a seek to the state that playing from the start gives, which only mote_player_continue_seek advances. It goes
 * on from the present state if that is on the way; so restart first if the host has changed the instance since its
 * start. */
MOTE_API bool mote_player_seek(MotePlayer* player, double time, const MoteSeekDesc* desc);

/* Records one submit's worth of the seek. `frame` gives the viewport and the size of the trails; its target is unused.
 */
MOTE_API MoteSeekStatus mote_player_continue_seek(MotePlayer* player, WGPUCommandEncoder encoder,
                                                  const MotePlayerFrame* frame);

/* Sizes the next batch of submits, from how long the last took. A host that does not wait gives 0. */
MOTE_API void mote_player_end_seek_batch(MotePlayer* player, double milliseconds);

/* Pauses, and goes on by one step in the next frame, or back by one with a seek. */
MOTE_API bool mote_player_step(MotePlayer* player, bool forwards);

/* Advances by `real_seconds` times the speed, and draws. A long frame drops the rest of its time. Time does not
 * advance while paused or seeking, nor from a start until all pipelines have compiled. */
MOTE_API bool mote_player_frame(MotePlayer* player, WGPUCommandEncoder encoder, double real_seconds,
                                const MotePlayerFrame* frame);

/* Draws the present state. */
MOTE_API bool mote_player_render(MotePlayer* player, WGPUCommandEncoder encoder, const MotePlayerFrame* frame);

/* The cost of the latest frame, as mote_governor_watch takes it. */
MOTE_API void mote_player_watch(MotePlayer* player, const MoteReading* timings, double milliseconds);

/* Whether another frame like this would show the same as the last, so that the host can stop drawing. */
MOTE_API bool mote_player_is_still(const MotePlayer* player, const MotePlayerFrame* frame);

/* Whether mote_is_idle holds, and the last frame showed nothing of the instance. */
MOTE_API bool mote_player_is_idle(const MotePlayer* player);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
