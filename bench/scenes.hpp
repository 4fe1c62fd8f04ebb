#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mote::bench {

/// The shaders and the effect of this folder, which are compiled into the program.
const std::map<std::string_view, std::string_view>& files();

/// After this long, deaths keep pace with births.
inline constexpr double settling_seconds = 2.5;

struct Scene {
  std::string name;
  std::uint32_t count = 0;  ///< Alive, once it has settled.
  float width = 0;          ///< Of a sprite, in pixels; 0 for points.

  [[nodiscard]] std::string effect_text() const;
};

std::vector<Scene> standard_scenes(std::uint32_t count);

}  // namespace mote::bench
