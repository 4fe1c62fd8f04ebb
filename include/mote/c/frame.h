/* Updating and drawing. Part of mote.h. */
#ifndef MOTE_C_FRAME_H
#define MOTE_C_FRAME_H

#include "mote/c/engine.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteInputs {
  float viewport[2]; /* In logical pixels: 1280 by 720 by default. */
  bool has_pointer;
  float pointer[3];      /* In world space. */
  float simulated_share; /* Below 1, only about this fraction of the particles live, and they are drawn brighter. */
} MoteInputs;

/* Which rasteriser draws. Automatic is compute, unless a player measures both, or a host has very many triangles.
 */
typedef enum MoteDrawMode { MoteDrawMode_Automatic, MoteDrawMode_Raster, MoteDrawMode_Compute } MoteDrawMode;

/* In pixels from the target's top left corner. */
typedef struct MoteViewport {
  uint32_t x;
  uint32_t y;
  uint32_t width;
  uint32_t height;
} MoteViewport;

typedef enum MoteLightType { MoteLightType_Point, MoteLightType_Spot } MoteLightType;

enum { MOTE_MAX_LIGHTS = 128 }; /* In one view. */

/* A white surface that faces it from distance d shows `color` / d². A colour, an angle or a penumbra of zero is zero.
 */
typedef struct MoteLight {
  MoteLightType type;
  float position[3];
  float color[3];
  float range;        /* The light ends here, by the window (1 - (d / range)⁴)². By default there is no limit. */
  float direction[3]; /* Spot: in which it shines. Down by default. */
  float angle;        /* Spot: degrees from its axis to the edge of its cone, up to 180. */
  float penumbra;     /* Spot: the fraction of that angle over which it fades out. */
} MoteLight;

/* How much of the light gets through. Depth is along the camera's axis. */
typedef enum MoteFogType {
  MoteFogType_Exponential,        /* exp(-density × distance) */
  MoteFogType_ExponentialSquared, /* exp(-(density × depth)²) */
  MoteFogType_Smoothstep          /* 1 - smoothstep(start, end, depth) */
} MoteFogType;

/* Part of the light gets through, and `color` takes the place of the rest. */
typedef struct MoteFog {
  float color[3];
  float density;
  MoteFogType type;
  float start;
  float end;
} MoteFog;

/* Depth of field and motion blur. */
typedef struct MoteLens {
  float focus;    /* The distance along the camera's axis that is sharp: 1 by default. */
  float aperture; /* The lens's diameter, in world units. */
  float shutter;  /* Seconds of each particle's motion over which it is blurred, centred on the time shown. */
} MoteLens;

typedef struct MoteViewDesc {
  float view_from_world[16];
  float clip_from_view[16]; /* Depth runs from 0, near, to 1, far. Pixels are square. */
  uint32_t width;           /* Of the target. An empty one draws nothing. */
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

  /* The part of the target that the view covers, as for split screen; otherwise all of it. mote_draw sets the pass's
   * viewport and scissor rectangle to this, and then back to the whole target. `empty_target` is not used. */
  bool has_viewport;
  MoteViewport viewport;

  bool has_layers; /* Otherwise all. */
  uint32_t layers; /* The culling mask: it draws the instances that have any of these bits. */

  /* It draws only the particles whose centres are from the first distance up to, but not including, the second, along
   * the camera's axis. Draw a far view, your glass, and then a near view. */
  bool has_depth_range;
  float depth_range[2];

  size_t light_count; /* At most MOTE_MAX_LIGHTS. */
  const MoteLight* lights;
  MoteFog fog; /* The first view that has fog, an aperture or a shutter compiles shaders for it. */
  MoteLens lens;

  /* Optional: `view_from_world` as it was `lens.shutter` seconds ago, so that the camera's own motion blurs too. */
  float earlier_view_from_world[16];

  /* Optional: a copy of the scene's finished colour, of the target's size, with one sample and in a filterable format.
   * Draws with blend = "distort", and liquids, refract it. */
  WGPUTextureView color;

  /* Optional: an RGBA16Float texture with storage usage, of the target's size. mote_prepare fills it with what
   * particles do to the surfaces in `depth`: in rgb the light that they emit onto them, and in alpha the fraction of
   * the directional light that their shadows let through. */
  WGPUTextureView scene_light;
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
