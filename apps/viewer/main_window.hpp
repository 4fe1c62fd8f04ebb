#pragma once

#include <optional>

#include "viewer/commands.hpp"
#include "viewer/dialogs.hpp"
#include "viewer/timeline.hpp"
#include "viewer/viewport_overlay.hpp"
#include "viewer/window.hpp"

namespace mote::viewer {

/// The main window's layout: a toolbar above, playback controls below, the inspector on the right, and the viewport
/// between them.
class MainWindow {
public:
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
  void key_camera();
  void drop_files();

  // The context is null while the text is not TOML.
  void panels(InspectorContext* context);
  void playback_bar(const Rect& area, InspectorContext* context);
  void apply_edits(const InspectorContext& context);
  [[nodiscard]] bool is_viewport_hovered() const;
  void handle_viewport_mouse();

  Window& window_;
  EditorState& state_;
  Fonts fonts_;
  Dialogs dialogs_;
  Timeline timeline_;
  ViewportOverlay overlay_;
  std::string adapter_;

  bool shows_panels_ = true;
  bool shows_inspector_ = true;
  bool shows_outlines_ = true;
  bool shows_costs_ = false;
  bool is_dragging_camera_ = false;
  int frames_revealed_ = 0;
  std::vector<DropTarget> drop_targets_;
  std::vector<Command> deferred_commands_;
  std::string typed_name_;
  FrameResult result_;
};

}  // namespace mote::viewer
