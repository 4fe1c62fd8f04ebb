#pragma once

#include <optional>

#include "viewer/commands.hpp"
#include "viewer/dialogs.hpp"
#include "viewer/window.hpp"

namespace mote::viewer {

/// The window's layout: a bar above, the transport below, the inspector on the right, and the picture between them.
class Workbench {
public:
  /// In ImGui's units.
  struct Area {
    ImVec2 corner;
    ImVec2 size;
  };

  struct Outcome {
    Area picture;
    std::optional<Vec2> pointer;  ///< In logical pixels of the picture.
    bool wants_screenshot = false;
  };

  /// Room that the panels take, in logical pixels.
  static constexpr float bar_height = 40;
  static constexpr float inspector_width = 370;

  Workbench(Window& window, Studio& studio, UiRenderer& renderer, std::string adapter);

  /// Lays out one frame, and acts on the user's input.
  Outcome run(double frames_per_second, bool shows_still);

private:
  void perform(Command command);
  void take_commands();
  void button(const char* label, Command command, bool lit = false);
  void button(Icon icon, Command command, bool enabled = true);
  void top_bar(float width);
  void transport(const Area& area);
  void timeline(float width);
  void inspect(const Area& area);
  void steer();
  void overlays(double frames_per_second, bool shows_still);

  Window& window_;
  Studio& studio_;
  Fonts fonts_;
  Dialogs dialogs_;
  std::string adapter_;

  bool shows_panels_ = true;
  bool shows_inspector_ = true;
  bool shows_costs_ = false;
  bool is_steering_ = false;
  double timeline_seconds_ = 0;
  std::vector<Command> held_back_;
  std::string new_name_;
  Outcome outcome_;
};

}  // namespace mote::viewer
