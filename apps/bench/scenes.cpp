#include "bench/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mote::bench {
namespace {

std::string steady_births(std::uint32_t count, std::uint32_t capacity) {
  // The live count fluctuates by about its square root, so the capacity needs headroom.
  return fmt::format("rate = {}\ncapacity = {}\nlifetime = {{ min = 1, max = 2.33333 }}", count * 0.6,
                     std::max(count + (count / 100) + 100, capacity));
}

std::vector<Scene> additive_scenes(std::uint32_t count) {
  const std::uint32_t instances = std::clamp(count / 10'000, 2U, 1000U);
  return {
      {.name = "points", .count = count, .has_textbook = true},
      {.name = "sprites-4", .count = count, .width = 4, .has_textbook = true},
      {.name = "crowded-4", .count = count, .width = 4, .spread = 0.05F},
      {.name = "sprites-16", .count = count, .width = 16, .has_textbook = true},
      {.name = "sprites-24", .count = count / 10, .width = 24},
      {.name = "sprites-96", .count = count / 100, .width = 96},
      {.name = "turned-4", .count = count, .width = 4, .draw = "shape = 'square'\nrotation = { min = 0, max = 360 }"},
      {.name = "streaks", .count = count, .width = 2, .draw = "stretch = '9 / max(length(p.velocity), 1.0)'"},
      {.name = "ribbons", .count = count / 1000, .width = 2, .file = "ribbons.toml", .warm_up_seconds = 4.2},
      {.name = "perspective", .count = count, .file = "perspective.toml"},
      {.name = "undying-x10", .count = 10 * count, .immortal = true, .warm_up_seconds = 0},
      {.name = "points-x10", .count = 10 * count},
      {.name = "one-instance", .count = count / 10, .width = 4},
      {.name = "instances", .count = count / 10, .width = 4, .instances = instances},
      {.name = "few", .count = count / 100, .width = 4},
      {.name = "few-in-many", .count = count / 100, .width = 4, .capacity = count}};
}

std::vector<Scene> sorted_scenes(std::uint32_t count) {
  constexpr std::string_view file = "sorted.toml";
  constexpr std::string_view alpha = "blend = 'alpha'\nopacity = 0.5";
  constexpr std::string_view smoke = "blend = 'alpha'\nopacity = 0.2\nlit = true";
  constexpr std::string_view opaque = "blend = 'opaque'";
  return {{.name = "sorted", .count = count, .draw = alpha, .file = file},
          {.name = "sorted-tenth", .count = count / 10, .draw = alpha, .file = file},
          {.name = "alpha-4", .count = count, .width = 4, .draw = alpha, .file = file},
          {.name = "alpha-16", .count = count / 10, .width = 16, .draw = alpha, .file = file},
          {.name = "smoke-160", .count = count / 500, .width = 160, .draw = smoke, .file = file},
          {.name = "opaque-points", .count = count, .draw = opaque, .file = file},
          {.name = "opaque-4", .count = count, .width = 4, .draw = opaque, .file = file},
          {.name = "sparks-in-smoke",
           .count = count,
           .width = 4,
           .file = "sparks-in-smoke.toml",
           .minor_count = count / 500}};
}

std::vector<Scene> mesh_scenes(std::uint32_t count) {
  constexpr std::string_view file = "meshes.toml";
  constexpr std::string_view glass = "size = 0.15\nblend = 'alpha'\nopacity = 0.3";
  return {{.name = "cubes", .count = count / 50, .draw = "size = 0.03", .immortal = true, .file = file},
          {.name = "glass-cubes", .count = std::max(count / 1000, 1U), .draw = glass, .immortal = true, .file = file}};
}

std::vector<Scene> lit_scenes(std::uint32_t count) {
  constexpr std::string_view shadowed = "blend = 'alpha'\nopacity = 0.5\nlit = true\ncasts_shadow = true";
  constexpr std::string_view eroded =
      "blend = 'alpha'\nopacity = 0.2\nlit = true\ncasts_shadow = true\n"
      "material = { type = 'erode', amount = { curve = [[0, 0], [1, 1]] }, edge = 0.05, offset = { min = 0, max = 9 } "
      "}";
  return {{.name = "shadowed-4", .count = count, .width = 4, .draw = shadowed, .file = "sorted.toml"},
          {.name = "lit-160", .count = count / 500, .width = 160, .draw = eroded, .file = "sorted.toml", .lights = 64},
          {.name = "lens", .count = count, .file = "lens.toml"}};
}

/// Point lights of unlimited range, spread through the volume of sorted.toml.
std::string lights_toml(std::uint32_t count) {
  std::string text;
  for (std::uint32_t i = 0; i < count; ++i) {
    const double distance = 2 + (30 * (i + 0.5) / count);
    text +=
        fmt::format("[[view.lights]]\nposition = [{:.3f}, {:.3f}, {:.3f}]\ncolor = [{}, 1, {}]\n",
                    0.8 * distance * std::sin(2.4 * i), 0.45 * distance * std::cos(3.7 * i), -distance, i % 3, i % 2);
  }
  return text;
}

std::vector<Scene> game_scenes(std::uint32_t count) {
  const std::uint32_t each = std::max(count / 500, 10U);
  return {{.name = "emitters-64",
           .count = 64 * std::max(count / 10'000, 10U),
           .width = 4,
           .file = "many-emitters.toml",
           .emitters = 64},
          {.name = "seen-10", .count = 10 * each, .width = 4, .file = "scattered.toml", .instances = 10},
          {.name = "seen-10-of-500",
           .count = 500 * each,
           .width = 4,
           .file = "scattered.toml",
           .instances = 500,
           .out_of_view = 490}};
}

std::vector<Scene> simulation_scenes(std::uint32_t count) {
  const std::uint32_t cloth_nodes = std::max(count / 156'250, 1U) * 128 * 128;
  return {{.name = "events", .count = count / 10, .immortal = true, .file = "events.toml", .warm_up_seconds = 0},
          {.name = "boids", .count = count / 10 * 4, .immortal = true, .file = "boids.toml", .warm_up_seconds = 0.5},
          {.name = "cloth", .count = cloth_nodes, .immortal = true, .file = "cloth.toml", .warm_up_seconds = 0.5},
          {.name = "fluid", .count = count / 10, .immortal = true, .file = "fluid.toml", .warm_up_seconds = 0.5}};
}

}  // namespace

app::EffectFile Scene::effect() const {
  std::string text;
  for (std::uint32_t i = 0; i < emitters; ++i)
    text += fmt::format("{}{}", files().at(file), i % 2 == 1 ? "blend = 'alpha'\n" : "");
  const auto substitute = [&](std::string_view placeholder, const std::string& value) {
    for (std::size_t at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder))
      text.replace(at, placeholder.size(), value);
  };
  const std::uint32_t per_instance = count / instances / emitters;
  substitute("MINOR_BIRTHS", steady_births(minor_count, 0));
  substitute("BIRTHS", immortal ? fmt::format("bursts = [{{ count = {} }}]\nlifetime = inf", per_instance)
                                : steady_births(per_instance, capacity));
  substitute("COUNT", fmt::format("{}", per_instance));
  substitute("SIDE", fmt::format("{:.3f}", std::cbrt(per_instance)));
  substitute("SPREAD", fmt::format("{:.3f}", spread));
  const std::string shape = width > 0 ? fmt::format("size = {}\nsize_unit = 'pixels'", width) : "type = 'point'";
  substitute("DRAW", fmt::format("{}\n{}", shape, draw));
  substitute("KEYS", std::string(draw));
  return {.name = name, .text = text + lights_toml(lights), .read_packed = app::read_shipped};
}

std::vector<Scene> standard_scenes(std::uint32_t count) {
  std::vector<Scene> scenes = additive_scenes(count);
  std::ranges::copy(sorted_scenes(count), std::back_inserter(scenes));
  std::ranges::copy(mesh_scenes(count), std::back_inserter(scenes));
  std::ranges::copy(lit_scenes(count), std::back_inserter(scenes));
  std::ranges::copy(game_scenes(count), std::back_inserter(scenes));
  std::ranges::copy(simulation_scenes(count), std::back_inserter(scenes));
  return scenes;
}

}  // namespace mote::bench
