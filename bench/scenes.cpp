#include "bench/scenes.hpp"

#include <fmt/format.h>

namespace mote::bench {

std::string Scene::effect_text() const {
  std::string text(files().at("scene.toml"));
  const auto fill = [&](std::string_view blank, const std::string& value) {
    text.replace(text.find(blank), blank.size(), value);
  };
  fill("RATE", fmt::format("{}", count * 0.6));
  // The count wavers by about its square root.
  fill("CAPACITY", fmt::format("{}", count + (count / 100) + 100));
  fill("SHAPE", width > 0 ? fmt::format("size = {}\nsize_unit = 'pixels'", width) : "type = 'point'");
  return text;
}

std::vector<Scene> standard_scenes(std::uint32_t count) {
  return {{"points", count, 0}, {"sprites 4 px wide", count, 4}, {"sprites 16 px wide", count, 16}};
}

}  // namespace mote::bench
