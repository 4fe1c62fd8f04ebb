// Desktop operations that xdotool lacks. Kept apart so that Xlib's macros stay out of the tests.
#pragma once

#include <memory>
#include <string>

#include "mote/effect.hpp"

struct _XDisplay;  // NOLINT(bugprone-reserved-identifier): Xlib's name.

namespace mote::test {

class X11 {
public:
  using WindowId = unsigned long;

  explicit X11(const std::string& display);

  /// For programs that start afterwards.
  void set_dots_per_inch(int dpi) const;

  [[nodiscard]] Image grab(WindowId window) const;
  void ask_to_close(WindowId window) const;

  /// Drops a file on the window, acting as the XDND drag source.
  void drop(WindowId window, const std::string& uri) const;

private:
  std::shared_ptr<_XDisplay> display_;
};

}  // namespace mote::test
