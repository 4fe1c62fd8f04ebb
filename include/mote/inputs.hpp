// The host's own points and meshes, for modules that name an `input`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

struct WGPUBufferImpl;

namespace mote {

/// A strided array, in memory or in a GPU buffer of the host's. It is absent if it has neither.
struct Attribute {
  enum class Type : std::uint8_t { float32, uint8, uint16, uint32 };

  std::span<const std::byte> bytes;  ///< They are copied during the call.
  /// In place of `bytes`: a WGPUBuffer with Storage usage. The next update reads it, at that point among the commands.
  WGPUBufferImpl* buffer = nullptr;
  std::uint64_t offset = 0;  ///< Of the first element, in bytes.
  std::uint32_t stride = 0;  ///< In bytes; by default an element's size. Both are multiples of the type's size.
  Type type = Type::float32;
  std::uint32_t components = 0;  ///< By default, the number that is listed first below.
};

struct PointsDesc {
  std::uint32_t count = 0;
  Attribute positions;   ///< 3 or 2 float32. The others are optional.
  Attribute colors;      ///< 3 or 4: uint8 as sRGB, or else linear, as float32 or normalised uint16.
  Attribute normals;     ///< 3 float32.
  Attribute velocities;  ///< 3 or 2 float32, for `inherit_velocity`.
};

struct MeshDesc {
  std::uint32_t vertex_count = 0;
  Attribute positions;  ///< As for points. The others are optional.
  Attribute colors;
  Attribute normals;        ///< Without them, each triangle's own is used.
  Attribute joint_indices;  ///< 4 of any type. One past the pose's end takes its last joint.
  Attribute joint_weights;  ///< 4 float32, uint8 or uint16. They are normalised.

  std::uint32_t index_count = 0;  ///< Without indices, each three vertices are a triangle.
  Attribute indices;              ///< 1 uint16 or uint32.
};

struct PoseDesc {
  std::uint32_t joint_count = 0;
  /// 16 float32, column-major: each joint's transform in the instance's space, times its inverse bind matrix.
  Attribute matrices;
};

}  // namespace mote
