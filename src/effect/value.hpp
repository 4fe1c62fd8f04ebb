// The value that every key takes: a constant, a random range, a curve or an expression, nested freely.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "effect/expression.hpp"
#include "mote/curve.hpp"

namespace mote {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

enum class Type : std::uint8_t {
  number,
  count,      ///< A whole number, exact beyond the range of f32.
  condition,  ///< True or false.
  vector,
  counts,  ///< Three whole numbers; only ever constant.
  rgb,     ///< A vector that was written as a colour.
  rgba,
};

int width_of(Type type);

using Numbers = std::array<double, 4>;

struct Value {
  enum class Form : std::uint8_t {
    constant,    ///< `numbers`.
    components,  ///< `parts`: one number for each component.
    range,       ///< `parts`: min and max.
    curve,       ///< `parts`: the value at each of `knots`, and last the curve's input (`by`).
    product,     ///< `parts`: the value, and a factor that is a number or of the same type.
    expression,  ///< `expression`, whose width may differ from the type's.
  };

  Form form = Form::constant;
  Type type = Type::number;
  Location where;
  Numbers numbers{};
  std::vector<Value> parts;
  std::vector<double> knots;
  Ease ease = Ease::linear;
  bool per_component = false;  ///< For a range: each component is sampled independently.
  Expression expression;
};

Value constant(Type type, const Numbers& numbers);

Reads reads_of(const Value& value);

/// Whether it is random, or reads a particle. Of particles that never die, a curve over life stays at its start.
bool is_per_particle(const Value& value, bool is_undying = false);

/// The params in those of its components that only add and subtract, and so are in the value's own units.
std::set<std::string> unscaled_params(const Value& value);

/// The maximum of a number or a count, unless it depends on an expression.
std::optional<double> upper_bound(const Value& value);

/// The minimum likewise, or else 0.
double lower_bound(const Value& value);

}  // namespace mote
