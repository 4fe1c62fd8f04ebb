#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/effect_file.hpp"

namespace mote::bench {

/// The shaders and effects of the top-level bench/, which are compiled into the program.
const std::map<std::string_view, std::string_view>& files();

/// The time to reach a steady state, in which deaths equal births.
inline constexpr double settling_seconds = 2.5;

struct Scene {
  std::string name;
  std::uint32_t count = 0;  ///< Live particles of all instances, in the steady state.
  float width = 0;          ///< Of a sprite, in pixels; 0 for points.
  std::string_view draw;    ///< More of its draw's keys.
  float spread = 1;         ///< The fraction of the view's width and height that the particles cover.
  bool immortal = false;
  std::string_view file = "scene.toml";
  std::uint32_t lights = 0;
  std::uint32_t instances = 1;    ///< All but the first move in circles.
  std::uint32_t out_of_view = 0;  ///< How many of those are placed where they cannot be seen.
  std::uint32_t emitters = 1;     ///< The file is repeated, and every other copy is alpha-blended.
  std::uint32_t capacity = 0;     ///< If it is more than the count needs.
  std::uint32_t minor_count = 0;  ///< Of a second emitter.
  bool has_textbook = false;
  double warm_up_seconds = settling_seconds;  ///< How long it runs before it is timed.

  /// It can name the shipped textures.
  [[nodiscard]] app::EffectFile effect() const;
};

/// Some have a tenth or a hundredth of `count`, and some ten times as many.
std::vector<Scene> standard_scenes(std::uint32_t count);

}  // namespace mote::bench
