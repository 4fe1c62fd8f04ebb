// The parts of an effect that have a place in the world: their outlines, and the keys that move, turn and size them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editing/wireframe.hpp"

namespace mote::editor {

struct Gizmo {
  enum class Kind : std::uint8_t { emitter, shape, collider, force, light, solid };

  /// A point of the outline that is dragged along an axis.
  struct SizeHandle {
    Field field;
    glm::vec3 position{};
    glm::vec3 axis{};    ///< Of unit length.
    glm::vec3 change{};  ///< Of the value, for each unit that it is dragged.
  };

  /// A position that is dragged by itself, such as one end of a line.
  struct PointHandle {
    Field field;
    glm::vec3 position{};
  };

  Kind kind = Kind::emitter;
  Path path;  ///< Of its table.
  std::string label;
  glm::vec3 origin{};
  Wireframe outline;

  /// It has no place of its own, as gravity has none, and is drawn at its emitter.
  bool is_global = false;

  // These hold only keys that can be edited.
  std::vector<Field> positions;  ///< They move together.
  std::optional<Field> angles;
  std::optional<Field> direction;
  std::vector<PointHandle> ends;  ///< If there are two, they turn about the origin.
  std::vector<SizeHandle> sizes;
};

/// The bounding box of a model or a vector field; or an image's, from 0 to its size. Empty if it cannot be read.
using FileBounds = std::function<std::optional<Extent>(const std::string& name, KeyInfo::File kind)>;

/// What has no size of its own, such as a plane or a direction, is drawn `length` long. A part whose place depends on
/// the particle or the pointer has no gizmo.
std::vector<Gizmo> gizmos_of(const ValueEvaluator& values, float length, const FileBounds& bounds_of);

}  // namespace mote::editor
