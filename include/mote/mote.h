/* The whole API of mote, in C. The browser package is built on it, and so can a binding for any language be.
 *
 * - A call that fails returns false, 0 or null, and mote_outcome says why.
 * - Zero in a description means the default. Pointers must not be null unless a declaration allows it.
 * - Strings are UTF-8, and end with a zero; a file's bytes have none. Matrices are 16 floats, column-major. Colours are
 * linear.
 * - Nothing that is passed in is kept after the call, but for references to WebGPU objects.
 * - Nothing submits, waits or calls back. Submit every encoder that was recorded into, in order, and then call
 *   mote_submitted.
 * - Use an engine, and all that was made from it, from one thread at a time. */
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

/* These handles are never 0, and their engine never reuses them, so one that has outlived its object is refused. */
typedef uint64_t MoteEffect;
typedef uint64_t MoteInstance;
typedef uint64_t MoteView;

/* ---- The engine ---- */

typedef struct MoteEngineDesc {
  WGPUDevice device;                /* Default limits and no features are enough. */
  double max_frame_seconds;         /* The most that one mote_update advances: 0.25 by default. */
  uint64_t memory_limit;            /* Bytes of GPU memory past which work is refused. By default there is no limit. */
  double nanoseconds_per_timestamp; /* Above 0, passes are timed. Needs the timestamp-query feature. */
  bool avoids_idle_workgroups;      /* Set it for SwiftShader, on which those cost as much as any other. */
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

/* Destroy its stages and players first. As with every destroy function, null is ignored. */
MOTE_API void mote_engine_destroy(MoteEngine* engine);

/* Of the latest call that can fail, on the engine or on its stages and players. Valid until the next. */
MOTE_API const MoteOutcome* mote_outcome(const MoteEngine* engine);

/* Bytes of GPU memory: in all, and the part that holds particles. */
MOTE_API uint64_t mote_memory(const MoteEngine* engine);
MOTE_API uint64_t mote_particle_memory(const MoteEngine* engine);

/* ---- Files. These need no device. ---- */

typedef struct MoteFile {
  const char* path;
  size_t byte_count;
  const uint8_t* bytes; /* Text, or an image's sRGB RGBA with straight alpha, top row first. */
  uint32_t width;       /* Of an image. */
  uint32_t height;
  const char* error; /* In place of the bytes: why it could not be read. */
} MoteFile;

typedef struct MoteSource {
  MoteFile text; /* Its path is shown in problems, and the files that it names are relative to that. */
  size_t file_count;
  const MoteFile* files;
  /* It will be shown as its [view] says, by a stage or a player: warm-ups and seeks then draw its trails, and under
   * tonemap = "raw", hex colours and textures are not decoded. */
  bool staged;
} MoteSource;

/* False if loading would find problems, leaving out those that only a GPU shows. */
MOTE_API bool mote_check(MoteEngine* engine, const MoteSource* source);

/* Whether it is TOML, within the limits on the size and nesting of effect files. */
MOTE_API bool mote_is_toml(const char* text);

/* Reads a value as a person types it, such as "1,0,0" or "#ffa640", into `value`, which has room for 4. Returns how
 * many numbers there are. Hex is decoded from sRGB unless `raw`. */
MOTE_API size_t mote_parse_param(MoteEngine* engine, const char* text, bool raw, float* value);

typedef enum MoteKeyKind {
  MoteKeyKind_Number,
  MoteKeyKind_Count, /* A whole number. */
  MoteKeyKind_Condition,
  MoteKeyKind_Vector,
  MoteKeyKind_Color,
  MoteKeyKind_Counts, /* Two or three whole numbers. */
  MoteKeyKind_Text,
  MoteKeyKind_Choice,
  MoteKeyKind_Files,     /* A file's name, or a list of them. */
  MoteKeyKind_Table,     /* Of the key's `family`. */
  MoteKeyKind_Tables,    /* A list of those, or one alone. */
  MoteKeyKind_Params,    /* Names of the user's choosing, each a constant or a table of the family "param". */
  MoteKeyKind_Attributes /* Names of the user's choosing, each any value. */
} MoteKeyKind;

typedef struct MoteChoice {
  const char* name;
} MoteChoice;

typedef struct MoteKeyInfo {
  const char* name;
  MoteKeyKind kind;
  const char* help;
  const char* fallback; /* In TOML: its default if it has one, and otherwise an example value. */
  bool required;
  bool has_default;
  const char* if_absent; /* Without a default: what leaving it out means, if anything. */
  bool constant;         /* It takes no expressions, and no tables of the family "value". */
  double min;
  double max;
  size_t choice_count;
  const MoteChoice* choices;
  const char* family;
} MoteKeyInfo;

typedef struct MoteStarterKey {
  const char* name;
  const char* toml;
} MoteStarterKey;

/* The family "value" holds ranges and curves. There, MoteKeyKind_Vector stands for the kind of the key that the table
 * is the value of, and `curve` is a list of such values with their positions. */
typedef struct MoteTableInfo {
  const char* family; /* Where it goes. A file's top level is "effect". */
  const char* type;   /* The value of its `type` key, or empty. */
  bool is_default;    /* It applies when a table has no `type`. If several do, their required keys tell them apart. */
  const char* help;
  size_t key_count;
  const MoteKeyInfo* keys;
  bool takes_attributes; /* The emitter's own attributes are keys too. */
  size_t starter_count;
  const MoteStarterKey* starter; /* What an editor gives a new one, where its defaults would show nothing. */
  const char* returns;           /* Of a module: Particle, Force, Contact, or a solver's struct. */
  bool is_solver;                /* An emitter can have only one. */
  bool is_grid;                  /* It lays births out on a grid, by its key `counts`. */
  bool is_box_of_walls;          /* Between its keys `min` and `max`. */
  bool needs_depth;              /* In a box of walls that has none, its key `planar` must be true. */
  uint32_t joined_axes;          /* How many axes of the emitter's grid it needs to have more than one point. */
} MoteTableInfo;

typedef struct MoteSchema {
  size_t table_count;
  const MoteTableInfo* tables;
} MoteSchema;

/* What an effect file may hold, with those of the source's own modules that can be read. `source` may be null. Valid
 * until the next call of this function on the engine. */
MOTE_API const MoteSchema* mote_schema(MoteEngine* engine, const MoteSource* source);

/* ---- Effects ---- */

typedef struct MoteParamInfo {
  const char* name;
  size_t value_count;
  const float* value; /* The default: 1, 3 or 4 numbers. */
  float min;
  float max;
} MoteParamInfo;

typedef struct MoteEmitterInfo {
  const char* name;
  uint32_t capacity;    /* The most that may be alive in one instance. */
  uint32_t state_bytes; /* What a step reads, and then writes, for one particle. */
} MoteEmitterInfo;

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
  uint32_t version; /* Counts the reloads that have taken over. */
} MoteEffectInfo;

typedef struct MoteShader {
  const char* name;
  const char* wgsl;
} MoteShader;

/* While it is pending its shaders are being checked, and its instances wait at their start. */
typedef enum MoteEffectState { MoteEffectState_Failed, MoteEffectState_Pending, MoteEffectState_Ready } MoteEffectState;

/* Reads and compiles. Where WebGPU reports shader errors later, they come through mote_state. */
MOTE_API MoteEffect mote_load(MoteEngine* engine, const MoteSource* source);

/* Puts a new version in an effect's place; if it is bad, the old one stays. Changing a number compiles nothing.
 * Instances carry on, unless the emitters, what their particles store, the seed or the step have changed: then they
 * restart. */
MOTE_API bool mote_reload(MoteEngine* engine, MoteEffect effect, const MoteSource* source);

/* A version whose shaders were pending takes over in the first update after they are ready. This does so sooner. */
MOTE_API bool mote_finish_reload(MoteEngine* engine, MoteEffect effect);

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

/* ---- Instances ---- */

typedef struct MoteInstanceDesc {
  bool has_seed; /* Otherwise the first instance has the file's seed, and each later one another. */
  uint32_t seed;
  double start_time;          /* What its clock reads at first. Nothing earlier happens, bursts included. */
  float world_from_local[16]; /* Places births, and all of an emitter whose `space` is local. */
} MoteInstanceDesc;

/* Reserves the instance's memory. Its clock starts with the next update. */
MOTE_API MoteInstance mote_spawn(MoteEngine* engine, MoteEffect effect, const MoteInstanceDesc* desc);
MOTE_API void mote_destroy(MoteEngine* engine, MoteInstance instance);

/* Back to its start, keeping its seed, transform and params. */
MOTE_API bool mote_restart(MoteEngine* engine, MoteInstance instance);

/* Ends its rates and bursts until a restart. The living finish their lives, and still trigger their sub-emitters. */
MOTE_API bool mote_stop(MoteEngine* engine, MoteInstance instance);

/* Whether none of its particles are alive, and none will be born unless the host asks; false on failure too. The GPU's
 * answer comes a few frames late, so ask in every frame. */
MOTE_API bool mote_is_done(MoteEngine* engine, MoteInstance instance);

/* `count` births at the start of the next step. The emitter and all that it triggers must have a `capacity`. */
MOTE_API bool mote_burst(MoteEngine* engine, MoteInstance instance, const char* emitter, uint32_t count);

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

/* From a value as mote_parse_param reads it. */
MOTE_API bool mote_set_param_text(MoteEngine* engine, MoteInstance instance, MoteEffect its_effect, const char* name,
                                  const char* text);

/* In seconds. Negative on failure, and until an update has taken it through its start and any warm-up. */
MOTE_API double mote_time(MoteEngine* engine, MoteInstance instance);

/* ---- A frame ---- */

typedef struct MoteInputs {
  float viewport[2]; /* In logical pixels: 1280 by 720 by default. */
  bool has_pointer;
  float pointer[3];      /* In world space. */
  float simulated_share; /* Below 1, only about this fraction of the particles live, and they are drawn brighter. */
} MoteInputs;

/* Which rasteriser draws billboards, points, ribbons and liquids. Automatic is compute, unless a player measures both.
 */
typedef enum MoteDrawMode { MoteDrawMode_Automatic, MoteDrawMode_Raster, MoteDrawMode_Compute } MoteDrawMode;

typedef struct MoteViewDesc {
  float view_from_world[16];
  float clip_from_view[16]; /* Depth runs from 0, near, to 1, far. Pixels are square. */
  uint32_t width;           /* Of the target, all of which the view covers. An empty one draws nothing. */
  uint32_t height;
  float pixel_ratio; /* Pixels along a logical pixel, up to 16. */
  WGPUTextureFormat
      color_format; /* These three are of the pass that mote_draw will be given. RGBA16Float by default. */
  WGPUTextureFormat depth_format;
  uint32_t samples;
  WGPUTextureView depth; /* The scene's finished depth, if it can be bound as a texture. Soft particles need it. */
  bool reversed_depth;
  float white;              /* 1 / exposure */
  float drawn_share;        /* Below 1, only about this fraction of the particles are drawn, brighter. */
  float light_direction[3]; /* If it is zero, all of the light is the default. */
  float light_color[3];
  float ambient[3];
  MoteDrawMode mode;
  bool skips_depth_write; /* Nothing reads the depth attachment afterwards, which can save draws in the pass. */

  /* Optional, and faster: the colour attachment, or under MSAA its resolve target, if that is RGBA16Float with storage
   * usage and holds nothing yet. mote_prepare may then fill it; under MSAA, only if that leaves nothing to draw. */
  WGPUTextureView empty_target;
} MoteViewDesc;

typedef struct MoteViewInfo {
  bool filled_target;  /* Every pixel of `empty_target` is written, so the pass must load it and not clear it. */
  uint32_t draw_calls; /* With none, no pass is needed. */
} MoteViewInfo;

/* What the loaded effects need of a host's frame. */
typedef struct MoteFrameNeeds {
  bool depth_attachment; /* There are opaque draws, meshes or sheets. */
  bool collision_depth;  /* mote_collide_with should be called. */
} MoteFrameNeeds;

typedef struct MoteWarmUpInfo {
  double seconds_left; /* The most that any instance has; or 0 if any is warm. */
  bool is_deferred;    /* The latest update left it to mote_warm_up. */
  bool has_budget;     /* This submit can take more work. */
} MoteWarmUpInfo;

/* Advances every instance by `seconds`, in however many fixed steps that takes, outside any pass. A warm-up comes
 * first; one that is too much work for a submit goes on in later ones, and its instance is hidden meanwhile. */
MOTE_API bool mote_update(MoteEngine* engine, WGPUCommandEncoder encoder, double seconds, const MoteInputs* inputs);

/* The same for one instance alone, whatever its speed, and with no limit on `seconds`. Keep to `steps_per_submit`. */
MOTE_API bool mote_advance(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance, double seconds,
                           const MoteInputs* inputs);

/* Runs a warm-up (prewarm) until `seconds_left` remain, for a host that draws its trails. With `is_shown`, instances
 * that have reached that point are drawn. While no instance is warm, an update defers the warm-up of a staged effect
 * with trails for this call; if the host does not make it, the next update runs the warm-up. */
MOTE_API bool mote_warm_up(MoteEngine* engine, WGPUCommandEncoder encoder, double seconds_left, bool is_shown);
MOTE_API bool mote_warm_up_info(MoteEngine* engine, MoteWarmUpInfo* info);

MOTE_API bool mote_needs(MoteEngine* engine, MoteFrameNeeds* needs);

/* Copies a view's finished depth, outside any pass. collide_depth collides with it in all later updates, until the next
 * call.
 */
MOTE_API bool mote_collide_with(MoteEngine* engine, WGPUCommandEncoder encoder, const MoteViewDesc* desc);

/* Records a camera's compute work, outside any pass. The view lasts until the next update or mote_submitted. */
MOTE_API MoteView mote_prepare(MoteEngine* engine, WGPUCommandEncoder encoder, const MoteViewDesc* desc);
MOTE_API bool mote_view_info(MoteEngine* engine, MoteView view, MoteViewInfo* info);

/* Only opaque particles write depth, and additive light leaves alpha alone. Changes the pass's pipeline and bind group
 * 0. */
MOTE_API bool mote_draw(MoteEngine* engine, WGPURenderPassEncoder pass, MoteView view);

/* Ends a view whose draws have been recorded. If it is the latest, the next takes its memory. */
MOTE_API void mote_release(MoteEngine* engine, MoteView view);

/* A browser compiles pipelines in the background, and skips the draws that need them meanwhile. */
MOTE_API bool mote_is_compiling(const MoteEngine* engine);

/* Call once everything recorded so far has been submitted. Frees the frame's uploads and starts its read-backs. */
MOTE_API void mote_submitted(MoteEngine* engine);

/* ---- Reading back ---- */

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

/* ---- The stage: a whole picture around the particles, for a host with no scene of its own ---- */

typedef enum MoteCameraType {
  MoteCameraType_Perspective,
  MoteCameraType_Orthographic,
  MoteCameraType_Pixels
} MoteCameraType;

/* This and the structs of a scene are as in [view], and their zeros are zeros. Start from mote_scene. */
typedef struct MoteCamera {
  MoteCameraType type;
  float eye[3];
  float target[3];
  float fov;    /* Perspective: vertical, in degrees. */
  float height; /* Orthographic: world units from bottom to top. */
  float zoom;   /* Pixels: magnifies about the middle, which `target` shifts. */
} MoteCamera;

typedef enum MoteSolidType {
  MoteSolidType_Plane,
  MoteSolidType_Box,
  MoteSolidType_Sphere,
  MoteSolidType_Mesh
} MoteSolidType;

typedef struct MoteVertex {
  float position[3];
  float normal[3];
  float uv[2];
} MoteVertex;

typedef struct MoteSolid {
  MoteSolidType type;
  float center[3]; /* For a plane, any point on it. */
  float normal[3];
  float size[3];
  float radius;
  size_t vertex_count;
  const MoteVertex* vertices; /* Three for each triangle. */
  float scale;
  float rotation[3];
  float color[3];
} MoteSolid;

typedef enum MoteTonemap { MoteTonemap_Filmic, MoteTonemap_Clamp, MoteTonemap_Raw } MoteTonemap;

typedef struct MoteScene {
  MoteCamera camera;
  float background[3];
  size_t solid_count;
  const MoteSolid* solids;
  bool has_light;
  float light_direction[3];
  float light_color[3];
  float ambient[3];
  bool has_trail;
  float trail;
  MoteTonemap tonemap;
  float exposure;
  float bloom;
} MoteScene;

/* An effect's [view], or for the effect 0 the default. Valid as mote_info's result is. */
MOTE_API const MoteScene* mote_scene(MoteEngine* engine, MoteEffect effect);

/* Fills in the matrices of `view`, for its size and pixel ratio. */
MOTE_API void mote_view_through(const MoteCamera* camera, MoteViewDesc* view);

/* Puts the pointer of `inputs` under a logical pixel of its viewport, on the plane that faces the camera through its
 * target. The second takes the effect's own camera. */
MOTE_API void mote_point_under(const MoteCamera* camera, float x, float y, MoteInputs* inputs);
MOTE_API bool mote_aim_pointer(MoteEngine* engine, MoteEffect effect, float x, float y, MoteInputs* inputs);

/* Fractions of the whole, each at most 1. */
typedef struct MoteQuality {
  float simulated;
  float drawn;
  float resolution; /* Along each side of the picture. */
} MoteQuality;

typedef struct MoteStageFrame {
  uint32_t width; /* Of the picture, in pixels. An empty one draws nothing. */
  uint32_t height;
  double seconds;           /* Since the last frame, for trails. */
  WGPUTextureView target;   /* The picture is scaled to fill it. Null only adds this frame to the trails. */
  WGPUTextureFormat format; /* RGBA8Unorm by default. */
  float pixel_ratio;
  bool transparent; /* Leaves out the background, and gives premultiplied alpha. */
  MoteQuality quality;
  MoteDrawMode mode;
  uint32_t storage_width; /* The size of a target that is RGBA8Unorm with storage usage, which compute then fills. */
  uint32_t storage_height;
  bool has_corner; /* The picture goes in a viewport of the target, at this offset. The rest is cleared. */
  uint32_t corner_x;
  uint32_t corner_y;
  bool straight_alpha; /* With `transparent`: divides the colour by the alpha. */
  bool is_sprite;      /* With `transparent`: the picture is a texture for particles, to be blended in linear light. */
  bool linear;         /* No tone mapping or encoding, for a target of floats. */
  bool has_share;      /* For motion blur: the picture is `share` of this frame's light, and all of `underlay`. */
  float share;
  WGPUTextureView underlay; /* An earlier linear picture of the same size, which was drawn with `is_underlay`. */
  bool is_underlay;
} MoteStageFrame;

MOTE_API MoteStage* mote_stage_create(MoteEngine* engine);
MOTE_API void mote_stage_destroy(MoteStage* stage);

/* Call after mote_update, in place of mote_collide_with, mote_prepare and mote_draw. The first takes an effect's
 * [view]. */
MOTE_API bool mote_stage_render(MoteStage* stage, WGPUCommandEncoder encoder, MoteEffect effect,
                                const MoteStageFrame* frame);
MOTE_API bool mote_stage_render_scene(MoteStage* stage, WGPUCommandEncoder encoder, const MoteScene* scene,
                                      const MoteStageFrame* frame);
MOTE_API void mote_stage_clear_trails(MoteStage* stage);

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

/* In place of the file's, until a reload changes that. */
MOTE_API void mote_player_set_camera(MotePlayer* player, const MoteCamera* camera);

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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
