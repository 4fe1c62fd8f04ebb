#pragma once

#include <fmt/format.h>

#include "support/canvas.hpp"

namespace mote::test {

/// Looks down -z from 5 units away, where a unit covers 16 pixels of a canvas of 65, whose middle pixel is on the axis.
struct LitTest : EveryMode {
  static constexpr std::uint32_t middle = 32;
  static constexpr double pixels_per_unit = 16;

  /// A still particle that never dies.
  void place(const dvec3& at, std::string_view draw_keys, std::uint32_t count = 1) {
    play(burst(count, fmt::format("lifetime = inf\nposition = [{}, {}, {}]", at.x, at.y, at.z), draw_keys));
  }

  HdrImage shot() { return canvas.draw(*this, view); }
  dvec3 center() { return shot().at(middle, middle); }

  /// Where a pixel's ray meets z = 0.
  static dvec3 on_plane(std::uint32_t x, std::uint32_t y) {
    return dvec3(static_cast<double>(x) - middle, middle - static_cast<double>(y), 0) / pixels_per_unit;
  }

  /// Gives what is at z = 0 a circle of confusion of this diameter, in pixels.
  void defocus(double pixels) {
    view.lens.focus = 2.5F;
    view.lens.aperture = static_cast<float>(pixels / pixels_per_unit);
  }

  void switch_off_the_sun() { view.light = {.color = {0, 0, 0}, .ambient = {0, 0, 0}}; }

  Canvas canvas{gpu, {.size = {65, 65}, .has_depth = true}};
  ViewDesc view = canvas.view(GetParam(), {.fov = 44.219F});
};

}  // namespace mote::test
