/* The stage: a whole picture around the particles, for a host with no scene of its own. Part of mote.h. */
#ifndef MOTE_C_STAGE_H
#define MOTE_C_STAGE_H

#include "mote/c/frame.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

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
  float focus;  /* As in MoteLens; but 0 means the distance to the target. */
  float aperture;
  float shutter;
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
  bool has_bloom_radius; /* Otherwise it is 1. */
  float bloom_radius;
  float bloom_threshold;
  size_t light_count;
  const MoteLight* lights;
  MoteFog fog;
} MoteScene;

/* An effect's [view] at its start, or for the effect 0 the default. Valid as mote_info's result is. */
MOTE_API const MoteScene* mote_scene(MoteEngine* engine, MoteEffect effect);

/* The [view] at the time that an instance shows, and with its params. It shares its storage with mote_scene's. */
MOTE_API const MoteScene* mote_instance_scene(MoteEngine* engine, MoteInstance instance);

/* The camera alone, `seconds` later. Give minus its `shutter` for a frame's `earlier_camera`. Valid until the next
 * call of this function on the engine. */
MOTE_API const MoteCamera* mote_instance_camera(MoteEngine* engine, MoteInstance instance, double seconds);

/* Fills in the matrices of `view`, for its size and pixel ratio. */
MOTE_API void mote_view_through(const MoteCamera* camera, MoteViewDesc* view);

/* Puts the pointer of `inputs` under a logical pixel of its viewport, on the plane that faces the camera through its
 * target. The second takes the effect's own camera, as its first instance has it now. */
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
  bool has_earlier_camera; /* The camera as it was `shutter` seconds ago, so that its own motion blurs particles too. */
  MoteCamera earlier_camera;
} MoteStageFrame;

MOTE_API MoteStage* mote_stage_create(MoteEngine* engine);
MOTE_API void mote_stage_destroy(MoteStage* stage);

/* Call after mote_update, in place of mote_collide_with, mote_prepare and mote_draw. The first takes an effect's
 * [view], animated as its first instance has it now. */
MOTE_API bool mote_stage_render(MoteStage* stage, WGPUCommandEncoder encoder, MoteEffect effect,
                                const MoteStageFrame* frame);
MOTE_API bool mote_stage_render_scene(MoteStage* stage, WGPUCommandEncoder encoder, const MoteScene* scene,
                                      const MoteStageFrame* frame);
MOTE_API void mote_stage_clear_trails(MoteStage* stage);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
