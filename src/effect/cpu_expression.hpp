// Expressions of the time and the params that the CPU evaluates, for [view] and for params' defaults.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <string_view>

#include "effect/expression.hpp"

namespace mote {

struct CpuInputs {
  float time = 0;
  std::span<const Variable> params;
  std::span<const glm::vec4> param_values;
};

/// As parse_expression, and it also fails on what only the GPU has. The result's tokens are for `evaluate`, and not for
/// a shader.
Expression parse_cpu_expression(std::string_view text, std::span<const Anchor> anchors, const Scope& scope,
                                bool has_params);

/// Never fails: a component that has no value is NaN or infinite. Those past the expression's width are 0.
glm::vec4 evaluate(const Expression& expression, const CpuInputs& inputs);

}  // namespace mote
