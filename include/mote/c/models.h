/* Meshes and point clouds, as a host decodes them. See mote/model.hpp for the conventions. Part of mote.h. */
#ifndef MOTE_C_MODELS_H
#define MOTE_C_MODELS_H

#include "mote/c/engine.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. Zeros here are zeros, not defaults. */
#ifdef __cplusplus
extern "C" {
#endif

/* sRGB RGBA with straight alpha, top row first. */
typedef struct MoteImage {
  uint32_t width;
  uint32_t height;
  size_t byte_count;
  const uint8_t* bytes;
} MoteImage;

/* Consecutive triangles with one material. */
typedef struct MoteModelPart {
  uint32_t index_count;
  int32_t texture; /* -1 for none. */
  float color[4];
} MoteModelPart;

typedef struct MoteModelNode {
  int32_t parent; /* An earlier node, or -1. */
  float translation[3];
  float rotation[4];
  float scale[3];
} MoteModelNode;

typedef struct MoteModelJoint {
  uint32_t node;
  float inverse_bind[16];
} MoteModelJoint;

typedef enum MoteChannelPath {
  MoteChannelPath_Translation,
  MoteChannelPath_Rotation,
  MoteChannelPath_Scale
} MoteChannelPath;

typedef enum MoteInterpolation {
  MoteInterpolation_Linear,
  MoteInterpolation_Step,
  MoteInterpolation_CubicSpline
} MoteInterpolation;

typedef struct MoteModelChannel {
  uint32_t node;
  MoteChannelPath path;
  MoteInterpolation interpolation;
  size_t time_count;
  const float* times;
  size_t value_count;
  const float* values;
} MoteModelChannel;

typedef struct MoteModelAnimation {
  const char* name; /* It may be null. */
  size_t channel_count;
  const MoteModelChannel* channels;
} MoteModelAnimation;

/* The counts are of numbers, not of vertices. */
typedef struct MoteModel {
  double origin[3]; /* It is added to the positions. */
  size_t position_count;
  const float* positions; /* 3 for each vertex. The next five may be empty. */
  size_t normal_count;
  const float* normals; /* 3. */
  size_t color_count;
  const uint8_t* colors; /* 4, as sRGB. */
  size_t uv_count;
  const float* uvs; /* 2. */
  size_t joint_index_count;
  const uint16_t* joint_indices; /* 4. */
  size_t joint_weight_count;
  const float* joint_weights; /* 4. */
  size_t index_count;
  const uint32_t* indices; /* 3 for each triangle. A point cloud has none. */
  size_t part_count;
  const MoteModelPart* parts;
  size_t texture_count;
  const MoteImage* textures;
  size_t node_count;
  const MoteModelNode* nodes;
  size_t joint_count;
  const MoteModelJoint* joints;
  size_t animation_count;
  const MoteModelAnimation* animations;
} MoteModel;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
