// WGSL expressions in effect files: the names in their scope, and their dependencies.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "effect/tokens.hpp"
#include "effect/wgsl_types.hpp"

namespace mote {

struct Variable {
  std::string name;
  int width = 1;  ///< Components.

  bool operator==(const Variable&) const = default;
};

/// The type of a particle's attribute, or its parent's.
typing::DataType attribute_type(const Variable& attribute);

/// What an expression may read.
struct Scope {
  std::vector<Variable> params;
  std::vector<Variable> attributes;  ///< Empty where there is no particle.

  /// Values that a particle receives at birth, named as "parent.age", "event.normal" or "shape.color". Reads lists
  /// these among the attributes.
  std::vector<Variable> birth_inputs;

  bool parent_is_p = false;  ///< In a trigger's own values.
  bool has_emitter_time = true;
  bool has_surface = false;  ///< In a material, whose keys read `surface` and `camera`.
};

/// What a value depends on.
struct Reads {
  std::set<std::string> attributes;
  bool is_time_varying = false;  ///< It reads an input that changes as the effect runs: the time, a param, the pointer.
  bool reads_clock = false;      ///< One of those changes even if the host does nothing.
  bool is_per_pixel = false;     ///< It reads `surface` or `camera`.

  void add(const Reads& other);
};

struct Expression {
  /// A run of tokens that reads the particle or the effect, such as `p.age` or `random()`.
  struct Input {
    std::size_t first = 0;
    std::size_t count = 1;
    typing::DataType type;
  };

  std::vector<Token> tokens;
  int width = 1;
  Reads reads;
  std::vector<Input> inputs;  ///< In order. Only of one that is per pixel, where they must be passed along.
};

Expression parse_expression(std::string_view text, std::span<const Anchor> anchors, const Scope& scope);

}  // namespace mote
