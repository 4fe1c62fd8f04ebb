/* The host's own points and meshes, for modules that name an `input`. Part of mote.h. */
#ifndef MOTE_C_INPUTS_H
#define MOTE_C_INPUTS_H

#include "mote/c/engine.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef enum MoteAttributeType {
  MoteAttributeType_Float32,
  MoteAttributeType_Uint8,
  MoteAttributeType_Uint16,
  MoteAttributeType_Uint32
} MoteAttributeType;

/* A strided array. It is absent if it has neither bytes nor a buffer. */
typedef struct MoteAttribute {
  size_t byte_count;
  const uint8_t* bytes; /* They are copied during the call. */
  WGPUBuffer buffer;    /* Or one with Storage usage, which the next update reads. */
  uint64_t offset;      /* Of the first element, in bytes. */
  uint32_t stride;      /* In bytes; by default an element's size. Both are multiples of the type's size. */
  MoteAttributeType type;
  uint32_t components; /* By default, the number that is listed first below. */
} MoteAttribute;

typedef struct MotePointsDesc {
  uint32_t count;
  MoteAttribute positions;  /* 3 or 2 float32. The others are optional. */
  MoteAttribute colors;     /* 3 or 4: uint8 as sRGB, or else linear, as float32 or normalised uint16. */
  MoteAttribute normals;    /* 3 float32. */
  MoteAttribute velocities; /* 3 or 2 float32, for `inherit_velocity`. */
} MotePointsDesc;

typedef struct MoteMeshDesc {
  uint32_t vertex_count;
  MoteAttribute positions; /* As for points. The others are optional. */
  MoteAttribute colors;
  MoteAttribute normals;       /* Without them, each triangle's own is used. */
  MoteAttribute joint_indices; /* 4 of any type. */
  MoteAttribute joint_weights; /* 4 float32, uint8 or uint16. They are normalised. */
  uint32_t index_count;        /* Without indices, each three vertices are a triangle. */
  MoteAttribute indices;       /* 1 uint16 or uint32. */
} MoteMeshDesc;

typedef struct MotePoseDesc {
  uint32_t joint_count;
  /* 16 float32: each joint's transform in the instance's space, times its inverse bind matrix. */
  MoteAttribute matrices;
} MotePoseDesc;

/* These give an input as it will be at the end of the next update. It lasts until it is replaced, through restarts and
 * reloads. An emitter has no births until all its inputs are there. */
MOTE_API bool mote_set_points(MoteEngine* engine, MoteInstance instance, const char* input, const MotePointsDesc* desc);
MOTE_API bool mote_set_mesh(MoteEngine* engine, MoteInstance instance, const char* input, const MoteMeshDesc* desc);
MOTE_API bool mote_set_pose(MoteEngine* engine, MoteInstance instance, const char* input, const MotePoseDesc* desc);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
