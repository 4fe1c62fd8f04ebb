#pragma once

#include "desktop.hpp"

namespace mote::test {

inline constexpr Pixel background{0, 0, 0x33, 255};
inline constexpr Pixel red{255, 0, 0x33, 255};
inline constexpr Pixel dark_red{0x80, 0, 0x33, 255};

// Window positions of the square and the controls when square.toml is open.
inline constexpr int bar_height = 40;
inline constexpr Point square{100, 100 + bar_height};
inline constexpr Point red_slider{621, 169};
inline constexpr Point add_emitter{720, 62};
inline constexpr Point first_emitter{470, 95};
inline constexpr Point one_second{110, 920};

// The same, once its emitter is selected.
inline constexpr Point add_update{727, 508};
inline constexpr Point move_drag_down{708, 542};
inline constexpr Point remove_drag{731, 542};
inline constexpr Point first_size_point{532, 843};

/// The viewer, with square.toml as a.toml.
struct Viewer : Desktop {
  Viewer() { write("a.toml", original); }

  /// With nothing drawn over the effect.
  void open_square() {
    view("a.toml --size 400x860 --full-quality");
    press("o");
  }

  void click_and_wait(Point position, int times = 1) const {
    click(position, times);
    wait_until_idle();
  }

  /// Types a number into the `red` slider, replacing its value.
  void type_red(const std::string& number) const {
    xdotool("keydown ctrl");
    click(red_slider);
    xdotool("keyup ctrl");
    wait_until_idle();
    xdotool("type " + number);
  }

  [[nodiscard]] std::string save_and_read() const {
    wait_until_idle();
    press("ctrl+s");
    wait_until_idle();
    return read("a.toml");
  }

  [[nodiscard]] std::string original_with(const std::string& from, const std::string& to) const {
    return std::string(original).replace(original.find(from), from.size(), to);
  }

  std::string original = read(MOTE_SQUARE);
};

}  // namespace mote::test
