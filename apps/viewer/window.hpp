#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mote/scene.hpp"

struct GLFWwindow;

namespace mote::viewer {

/// The program's one window.
class Window {
public:
  /// Null, with the reason in `why`, where there is no display. The size is in logical pixels.
  static std::unique_ptr<Window> open(Size size, std::string& why);

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }

  /// Empty while it is minimised.
  [[nodiscard]] Size framebuffer_size() const;

  /// Physical pixels per logical pixel: the desktop's content scale.
  [[nodiscard]] float pixel_ratio() const;

  /// Handles input, waiting up to `seconds` for some.
  void handle_events(double seconds);

  /// Each consumes its event, and so reports it only once.
  bool take_close_request();
  std::vector<std::string> take_dropped_files();
  [[nodiscard]] bool has_dropped_files() const { return !dropped_.empty(); }
  [[nodiscard]] Vec2 drop_position() const { return drop_position_; }  ///< In window units.

  void restore();
  void set_title(const std::string& title);
  [[nodiscard]] bool is_full_screen() const;
  void toggle_full_screen();

  /// In Hz, for the monitor that the window is on.
  [[nodiscard]] int refresh_rate() const;

private:
  struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
  };

  explicit Window(GLFWwindow* handle);

  GLFWwindow* handle_;
  std::string title_;
  std::vector<std::string> dropped_;
  Vec2 drop_position_{};
  Rect windowed_;
};

}  // namespace mote::viewer
