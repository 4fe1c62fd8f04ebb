#pragma once

#include <optional>

#include "viewer/commands.hpp"
#include "viewer/dialogs.hpp"
#include "viewer/window.hpp"

namespace mote::viewer {

/// The main window's layout: a toolbar above, playback controls below, the inspector on the right, and the viewport
/// between them.
class MainWindow {
public:
  /// In ImGui's units.
  struct Rect {
    ImVec2 corner;
    ImVec2 size;
  };

  struct FrameResult {
    Rect viewport;
    std::optional<Vec2> pointer;  ///< In logical pixels of the viewport.
    bool wants_screenshot = false;
  };

  /// Panel sizes, in logical pixels.
  static constexpr float bar_height = 40;
  static constexpr float inspector_width = 370;

  MainWindow(Window& window, EditorState& state, UiRenderer& renderer, std::string adapter);

  /// Lays out one frame, and acts on the user's input.
  FrameResult run(double frames_per_second, bool shows_cached_frame);

private:
  void execute(Command command);
  void handle_commands();
  void button(const char* label, Command command, bool highlighted = false);
  void button(Icon icon, Command command, bool enabled = true);
  void toolbar(float width);
  void playback_bar(const Rect& area);
  void timeline(float width);
  void inspector_panel(const Rect& area);
  void handle_viewport_mouse();
  void overlays(double frames_per_second, bool shows_cached_frame);

  Window& window_;
  EditorState& state_;
  Fonts fonts_;
  Dialogs dialogs_;
  std::string adapter_;

  bool shows_panels_ = true;
  bool shows_inspector_ = true;
  bool shows_costs_ = false;
  bool is_dragging_camera_ = false;
  double timeline_seconds_ = 0;
  std::vector<Command> deferred_commands_;
  std::string typed_name_;
  FrameResult result_;
};

}  // namespace mote::viewer
