// An effect file, understood.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "effect/module.hpp"
#include "effect/value.hpp"
#include "mote/effect.hpp"

namespace mote {

struct NamedValue {
  std::string name;
  Value value;
};

/// One entry of `spawn` or `update`.
struct Action {
  std::shared_ptr<const Module> module;  ///< Null for `set`, whose arguments are named after attributes.
  std::vector<NamedValue> arguments;
  std::optional<Value> when;
  Location where;

  [[nodiscard]] bool may_write(const std::string& attribute) const;
};

struct Burst {
  Value time = constant(Type::number, {0});
  Value count = constant(Type::count, {0});
};

struct Draw {
  enum class Kind : std::uint8_t { billboard, point };
  enum class Shape : std::uint8_t { soft, disc, square };

  Kind kind = Kind::billboard;
  Shape shape = Shape::soft;
  bool size_in_pixels = false;
  Value size = constant(Type::number, {0.1});
  Value color = constant(Type::rgba, {1, 1, 1, 1});
  Value opacity = constant(Type::number, {1});
  Value layer = constant(Type::count, {0});
  std::vector<std::shared_ptr<const Image>> textures;
  Location where;
};

struct Emitter {
  std::string name;
  Value rate = constant(Type::number, {0});
  std::vector<Burst> bursts;
  std::uint32_t capacity = 0;
  bool capacity_is_given = false;
  std::uint32_t turnover = 0;  ///< The most births in one step that may need the room of those who die in it, if known.
  Value lifetime = constant(Type::number, {1});
  std::vector<NamedValue> attributes;
  Value position = constant(Type::vector, {});
  Value velocity = constant(Type::vector, {});
  std::vector<Action> spawn;
  std::vector<Action> update;
  std::vector<Draw> draws;
  Location where;           ///< Of its header.
  Location capacity_where;  ///< Of its capacity, or of the header where that was worked out.
};

struct Effect {
  std::uint32_t seed = 0;
  std::uint32_t steps_per_second = 60;
  std::vector<ParamInfo> params;
  Scene scene;
  bool raw_colors = false;
  Catalogue modules;
  std::vector<Emitter> emitters;
};

bool may_write(const std::vector<Action>& actions, const std::string& attribute);

}  // namespace mote
