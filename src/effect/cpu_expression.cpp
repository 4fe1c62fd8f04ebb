#include "effect/cpu_expression.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <optional>
#include <vector>

#include "effect/shader_functions.hpp"
#include "effect/wgsl_parser.hpp"

namespace mote {
namespace {

/// The type checker folds every operation whose operands have values. This gives values to the inputs too.
class ExpressionEvaluator : public typing::ExpressionParser {
public:
  ExpressionEvaluator(std::span<const Token> tokens, const CpuInputs& inputs)
      : ExpressionParser(tokens), inputs_(inputs) {}

  /// Empty if it calls a function that the type checker does not fold.
  std::vector<double> fold() { return expression().numbers; }

protected:
  [[nodiscard]] const typing::Symbol* find(const std::string& /*name*/) const override { return nullptr; }
  [[nodiscard]] bool evaluates_inputs() const override { return true; }

private:
  static typing::Operand run_time_value(const glm::vec4& value, int width) {
    typing::Operand operand{.type = typing::vector_of(typing::Scalar::f32, width)};
    operand.numbers.reserve(width);
    for (int i = 0; i < width; ++i) operand.numbers.push_back(value[i]);
    return operand;
  }

  /// The expression has been type-checked, so the names and arguments are valid.
  typing::Operand undeclared(const Token& name) override {
    if (name.text == "time") return run_time_value(glm::vec4(inputs_.time), 1);
    if (name.text == "params") {
      expect(".");
      const auto param = std::ranges::find(inputs_.params, take().text, &Variable::name);
      return run_time_value(inputs_.param_values[param - inputs_.params.begin()], param->width);
    }
    if (name.text == "PI" || name.text == "TAU") {
      return {.type = typing::vector_of(typing::Scalar::abstract_float),
              .is_constant = true,
              .numbers = {name.text == "PI" ? std::numbers::pi : 2 * std::numbers::pi}};
    }
    std::vector<glm::vec3> vectors;
    for (const typing::Operand& argument : arguments()) {
      if (argument.numbers.empty()) return {};
      vectors.emplace_back(argument.at(0), argument.at(1), argument.at(2));
    }
    if (name.text == "noise") return run_time_value(glm::vec4(gradient_noise(vectors[0])), 1);
    return run_time_value(glm::vec4(rotate_by_euler_angles(vectors[0], vectors[1]), 0), 3);
  }

  const CpuInputs& inputs_;
};

/// Empty if an operation is undefined for these inputs, as a bitcast to NaN is.
std::optional<std::vector<double>> try_fold(const Expression& expression, const CpuInputs& inputs) {
  try {
    return ExpressionEvaluator(expression.tokens, inputs).fold();
  } catch (const Failure&) {
    return std::nullopt;
  }
}

void check_cpu_names(std::span<const Token> tokens, bool has_params) {
  static const auto gpu_names = split_words(
      "p parent event shape surface camera emitter_time dt viewport pointer "
      "pointer_active origin random random_step random_direction");
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    if (is_member(tokens, at) || (std::ranges::count(gpu_names, text) == 0 && (has_params || text != "params")))
      continue;
    fail(tokens[at].where, "{} can read only {}, and not '{}'{}", has_params ? "[view]" : "a param's default",
         has_params ? "time and params" : "time", text,
         text.starts_with("random") ? "; for irregular motion, write noise(vec3f(time))" : "");
  }
}

}  // namespace

Expression parse_cpu_expression(std::string_view text, std::span<const Anchor> anchors, const Scope& scope,
                                bool has_params) {
  std::vector<Token> tokens = tokenize(text, anchors);
  check_cpu_names(tokens, has_params);
  Expression expression = parse_expression(text, anchors, scope);
  expression.tokens = std::move(tokens);
  // Evaluation reports nothing, and copying a location with a source is an atomic operation.
  for (Token& token : expression.tokens) token.where = {};

  const std::vector<glm::vec4> ones(scope.params.size(), glm::vec4(1));
  const std::optional<std::vector<double>> trial = try_fold(expression, {1, scope.params, ones});
  if (trial && trial->empty()) {
    fail(anchors[0].where,
         "this is evaluated on the CPU, which has no refract, faceForward, transpose, determinant, modf, frexp, "
         "quantizeToF16 or packing functions");
  }
  return expression;
}

glm::vec4 evaluate(const Expression& expression, const CpuInputs& inputs) {
  const std::optional<std::vector<double>> numbers = try_fold(expression, inputs);
  if (!numbers || numbers->empty()) return glm::vec4(std::numeric_limits<float>::quiet_NaN());
  glm::vec4 result(0);
  for (int i = 0; i < expression.width; ++i) result[i] = static_cast<float>((*numbers)[i]);
  return result;
}

}  // namespace mote
