#pragma once

#include "effect/table_reader.hpp"
#include "effect/value.hpp"

namespace mote {

/// What a key accepts. Only numbers that are written out can be held to it.
struct Limits {
  double min = -infinity;
  double max = infinity;
  bool infinite = false;  ///< Whether `inf` has a meaning.
};

inline constexpr Limits not_negative{.min = 0};
inline constexpr Limits lifetime_limits{.min = 0, .infinite = true};

struct ValueReader {
  Problems& problems;
  Scope scope;
  bool raw_colors = false;  ///< Take hex colours as written, not as sRGB.

  [[nodiscard]] Value read(const Node& node, Type type, const Limits& limits = {}) const;
  [[nodiscard]] Numbers read_constant(const Node& node, Type type, const Limits& limits = {}) const;

  /// A default that is an expression, as if it were written at `where`.
  [[nodiscard]] Value implied(std::string_view expression, Type type, const Location& where) const;

  /// The type of a value that has no key to give it one: a param's, or an attribute's.
  [[nodiscard]] Type natural_type(const Node& node) const;
};

}  // namespace mote
