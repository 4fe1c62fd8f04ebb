#include "bench/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mote::bench {

app::EffectFile Scene::effect() const {
  std::string text(files().at(file));
  const auto fill = [&](std::string_view blank, const std::string& value) {
    for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank))
      text.replace(at, blank.size(), value);
  };
  const std::uint32_t each = count / instances;
  // The count wavers by about its square root.
  const std::uint32_t room = std::max(each + (each / 100) + 100, capacity);
  fill("BIRTHS",
       undying ? fmt::format("bursts = [{{ count = {} }}]\nlifetime = inf", each)
               : fmt::format("rate = {}\ncapacity = {}\nlifetime = {{ min = 1, max = 2.33333 }}", each * 0.6, room));
  fill("COUNT", fmt::format("{}", each));
  fill("SIDE", fmt::format("{:.3f}", std::cbrt(each)));
  fill("SPREAD", fmt::format("{:.3f}", spread));
  fill("SHAPE", width > 0 ? fmt::format("size = {}\nsize_unit = 'pixels'", width) : "type = 'point'");
  return {.name = name, .text = text, .shipped = true};
}

std::vector<Scene> standard_scenes(std::uint32_t count) {
  const std::uint32_t instances = std::clamp(count / 10'000, 2U, 1000U);
  return {{.name = "points", .count = count, .has_textbook = true},
          {.name = "sprites-4", .count = count, .width = 4, .has_textbook = true},
          {.name = "crowded-4", .count = count, .width = 4, .spread = 0.05F},
          {.name = "sprites-16", .count = count, .width = 16, .has_textbook = true},
          {.name = "perspective", .count = count, .file = "perspective.toml"},
          {.name = "undying-x10", .count = 10 * count, .undying = true},
          {.name = "points-x10", .count = 10 * count},
          {.name = "one-instance", .count = count / 10, .width = 4},
          {.name = "instances", .count = count / 10, .width = 4, .instances = instances},
          {.name = "few", .count = count / 100, .width = 4},
          {.name = "few-in-many", .count = count / 100, .width = 4, .capacity = count},
          {.name = "sorted", .count = count, .file = "sorted.toml"},
          {.name = "sorted-tenth", .count = count / 10, .file = "sorted.toml"},
          {.name = "events", .count = count / 10, .undying = true, .file = "events.toml"},
          {.name = "boids", .count = count / 10 * 4, .undying = true, .file = "boids.toml", .lead_in = 0.5},
          {.name = "cloth",
           .count = std::max(count / 156'250, 1U) * 128 * 128,
           .undying = true,
           .file = "cloth.toml",
           .lead_in = 0.5},
          {.name = "fluid", .count = count / 10, .undying = true, .file = "fluid.toml", .lead_in = 0.5}};
}

}  // namespace mote::bench
