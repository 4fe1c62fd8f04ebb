#pragma once

#include "desktop.hpp"

namespace mote::test {

inline constexpr Pixel ground{0, 0, 0x33, 255};
inline constexpr Pixel red{255, 0, 0x33, 255};
inline constexpr Pixel dark_red{0x80, 0, 0x33, 255};

// Where things are when square.toml is open.
inline constexpr int bar_height = 40;
inline constexpr Spot square{100, 100 + bar_height};
inline constexpr Spot red_slider{621, 97};
inline constexpr Spot add_emitter{727, 132};
inline constexpr Spot add_update{727, 562};
inline constexpr Spot add_wind{665, 529};
inline constexpr Spot move_drag_down{708, 596};
inline constexpr Spot remove_drag{731, 596};
inline constexpr Spot first_size_point{532, 862};
inline constexpr Spot timeline_middle{165, 920};

/// The viewer, with square.toml as a.toml.
struct Viewer : Desktop {
  Viewer() { write("a.toml", original); }

  void open_square() { view("a.toml --size 400x860 --full-quality"); }

  /// Over the slider's value.
  void type_red(const std::string& number) const {
    xdotool("keydown ctrl");
    click(red_slider);
    xdotool("keyup ctrl");
    settle();
    xdotool("type " + number);
  }

  [[nodiscard]] std::string saved() const {
    settle();
    press("ctrl+s");
    settle();
    return read("a.toml");
  }

  [[nodiscard]] std::string changed(const std::string& from, const std::string& to) const {
    return std::string(original).replace(original.find(from), from.size(), to);
  }

  std::string original = read(MOTE_SQUARE);
};

}  // namespace mote::test
