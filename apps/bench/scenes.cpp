#include "bench/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mote::bench {

app::EffectFile Scene::effect() const {
  std::string text(files().at(file));
  const auto substitute = [&](std::string_view placeholder, const std::string& value) {
    for (std::size_t at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder))
      text.replace(at, placeholder.size(), value);
  };
  const std::uint32_t per_instance = count / instances;
  // The live count fluctuates by about its square root, so the capacity needs headroom.
  const std::uint32_t padded_capacity = std::max(per_instance + (per_instance / 100) + 100, capacity);
  substitute("BIRTHS", immortal ? fmt::format("bursts = [{{ count = {} }}]\nlifetime = inf", per_instance)
                                : fmt::format("rate = {}\ncapacity = {}\nlifetime = {{ min = 1, max = 2.33333 }}",
                                              per_instance * 0.6, padded_capacity));
  substitute("COUNT", fmt::format("{}", per_instance));
  substitute("SIDE", fmt::format("{:.3f}", std::cbrt(per_instance)));
  substitute("SPREAD", fmt::format("{:.3f}", spread));
  substitute("SHAPE", width > 0 ? fmt::format("size = {}\nsize_unit = 'pixels'", width) : "type = 'point'");
  return {.name = name, .text = text, .shipped = true};
}

std::vector<Scene> standard_scenes(std::uint32_t count) {
  const std::uint32_t instances = std::clamp(count / 10'000, 2U, 1000U);
  return {{.name = "points", .count = count, .has_textbook = true},
          {.name = "sprites-4", .count = count, .width = 4, .has_textbook = true},
          {.name = "crowded-4", .count = count, .width = 4, .spread = 0.05F},
          {.name = "sprites-16", .count = count, .width = 16, .has_textbook = true},
          {.name = "perspective", .count = count, .file = "perspective.toml"},
          {.name = "undying-x10", .count = 10 * count, .immortal = true},
          {.name = "points-x10", .count = 10 * count},
          {.name = "one-instance", .count = count / 10, .width = 4},
          {.name = "instances", .count = count / 10, .width = 4, .instances = instances},
          {.name = "few", .count = count / 100, .width = 4},
          {.name = "few-in-many", .count = count / 100, .width = 4, .capacity = count},
          {.name = "sorted", .count = count, .file = "sorted.toml"},
          {.name = "sorted-tenth", .count = count / 10, .file = "sorted.toml"},
          {.name = "events", .count = count / 10, .immortal = true, .file = "events.toml"},
          {.name = "boids", .count = count / 10 * 4, .immortal = true, .file = "boids.toml", .warm_up_seconds = 0.5},
          {.name = "cloth",
           .count = std::max(count / 156'250, 1U) * 128 * 128,
           .immortal = true,
           .file = "cloth.toml",
           .warm_up_seconds = 0.5},
          {.name = "fluid", .count = count / 10, .immortal = true, .file = "fluid.toml", .warm_up_seconds = 0.5}};
}

}  // namespace mote::bench
