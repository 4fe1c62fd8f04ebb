#pragma once

#include <memory>
#include <optional>

#include "editing/handles.hpp"
#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// The grid, the outlines and the handles that are drawn over the effect, and the mouse's work on them.
class ViewportOverlay {
public:
  /// `is_hovered` is false while the mouse is over a panel.
  void run(InspectorContext& context, const Rect& viewport, bool is_hovered);

  /// The mouse is then neither the camera's nor the effect's.
  [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }
  void end_drag() { drag_.reset(); }

private:
  /// All as it was when the drag began, so that rounding does not accumulate.
  struct HandleDrag {
    std::string text;
    TomlNode root;
    double time = 0;
    editor::Gizmo gizmo;
    editor::Handle handle;
    editor::Projection projection;
    glm::vec2 from{};
  };

  void continue_drag(InspectorContext& context, const HandleDrag& drag, Vec2 viewport_size, glm::vec2 mouse);

  std::optional<HandleDrag> drag_;
  bool may_be_click_ = false;
};

}  // namespace mote::viewer
