// Picking gizmos in a viewport, and the handles by which the selected one is dragged. Sizes are in logical pixels.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "editing/gizmos.hpp"
#include "editing/projection.hpp"

namespace mote::editor {

struct Handle {
  /// Where two are under the pointer, the earlier kind is picked.
  enum class Kind : std::uint8_t { move, end, size, move_along_axis, turn };

  Kind kind = Kind::move;
  std::size_t index = 0;       ///< Of a world axis, or among the gizmo's `ends` or `sizes`.
  std::vector<Segment> shape;  ///< On screen. A dot is one segment of no length.
};

/// Without those that the camera sees end on or edge on, which could not be dragged precisely.
std::vector<Handle> handles_of(const Gizmo& gizmo, const Projection& projection);

const Handle* pick_handle(std::span<const Handle> handles, glm::vec2 pixel);

/// Those whose outline or origin is at this pixel, the nearest first.
std::vector<const Gizmo*> pick_gizmos(std::span<const Gizmo> gizmos, const Projection& projection, glm::vec2 pixel);

struct PointerDrag {
  glm::vec2 from{};
  glm::vec2 to{};
  bool snaps = false;  ///< To round distances, and to 15°.
};

/// The text after a drag. The values, the gizmo and the handle are as they were when it began.
std::string drag_handle(const ValueEvaluator& values, const Gizmo& gizmo, const Handle& handle,
                        const Projection& projection, const PointerDrag& drag);

}  // namespace mote::editor
