#pragma once

#include <cstdint>
#include <string>

#include "effect/table_reader.hpp"
#include "effect/value.hpp"

namespace mote {

/// A key's valid range. Only literal numbers can be checked against it.
struct Limits {
  double min = -infinity;
  double max = infinity;
  bool infinite = false;  ///< Whether `inf` has a meaning.
};

inline constexpr Limits not_negative{.min = 0};
inline constexpr Limits lifetime_limits{.min = 0, .infinite = true};

struct ValueReader {
  /// Where its values are evaluated. The last two are on the CPU, which has no random numbers.
  enum class Site : std::uint8_t { gpu, view, param };

  Problems& problems;
  Scope scope;
  bool raw_colors = false;  ///< Take hex colours as linear, not as sRGB.
  std::string curve_input;  ///< The expression that a curve with no `by` follows, if not the particle's age.
  Site site = Site::gpu;

  [[nodiscard]] Value read(const Node& node, Type type, const Limits& limits = {}) const;
  [[nodiscard]] Numbers read_constant(const Node& node, Type type, const Limits& limits = {}) const;

  /// A default that is an expression, as if it were written at `where`.
  [[nodiscard]] Value implied(std::string_view expression, Type type, const Location& where) const;

  /// Infers the type of a value whose key does not fix one: a param's, or an attribute's.
  [[nodiscard]] Type natural_type(const Node& node) const;
};

}  // namespace mote
