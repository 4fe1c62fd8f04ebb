#include "effect/expression.hpp"

#include <algorithm>
#include <map>

#include "effect/table_reader.hpp"
#include "effect/wgsl_parser.hpp"

namespace mote {
namespace {

using typing::Operand;
using typing::Scalar;
using typing::Symbol;
using typing::vector_of;

/// The part of the engine's WGSL that expressions may name.
const std::map<std::string, Symbol>& expression_symbols() {
  static const auto symbols = [] {
    const typing::DataType number = vector_of(Scalar::f32);
    const typing::DataType vector = vector_of(Scalar::f32, 3);
    const auto constant = [](double value) {
      return Symbol{{.type = vector_of(Scalar::abstract_float), .is_constant = true, .numbers = {value}}};
    };
    const auto function = [](std::vector<typing::Member> parameters, const typing::DataType& result) {
      return Symbol{.function = typing::Signature{std::move(parameters), result}};
    };
    return std::map<std::string, Symbol>{{"time", {{number}}},
                                         {"dt", {{number}}},
                                         {"viewport", {{vector_of(Scalar::f32, 2)}}},
                                         {"pointer", {{vector}}},
                                         {"pointer_active", {{vector_of(Scalar::boolean)}}},
                                         {"origin", {{vector}}},
                                         // NOLINTNEXTLINE(modernize-use-std-numbers): these digits are lib/math.wgsl's.
                                         {"PI", constant(3.14159265358979)},
                                         {"TAU", constant(6.28318530717959)},
                                         {"random", function({}, number)},
                                         {"random_step", function({}, number)},
                                         {"random_direction", function({}, vector)},
                                         {"noise", function({{"position", vector}}, number)},
                                         {"rotate", function({{"v", vector}, {"angles", vector}}, vector)}};
  }();
  return symbols;
}

const Variable* find_variable(const std::vector<Variable>& variables, std::string_view name) {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? nullptr : &*found;
}

class Parser : public typing::ExpressionParser {
public:
  Parser(std::vector<Token>& tokens, const Scope& scope) : ExpressionParser(tokens), tokens_(tokens), scope_(scope) {}

  Expression parse() {
    const typing::DataType result = typing::concrete(expression()).type;
    if (peek().text == ",")
      fail(peek().where, "expected an operator, but found ','; a vector is written vec3f(x, y, z)");
    if (peek().kind != Token::Kind::end) expected("an operator");
    if (result.kind == typing::DataType::Kind::structure)
      fail(tokens_[0].where, "this is {}; pick a part of it, such as '.fract'", result.name);
    if (!result.is_vector())
      fail(tokens_[0].where, "this is an array or a matrix, where a number or a vector is needed");
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const Symbol* symbol = is_member(tokens_, at) ? nullptr : find(tokens_[at].text);
      const bool is_input = symbol != nullptr && !symbol->function && !symbol->value.is_constant;
      const bool is_clock = symbol != nullptr && (tokens_[at].text == "time" || tokens_[at].text == "random_step");
      reads_.is_time_varying |= is_input || is_clock;
      reads_.reads_clock |= is_clock;
    }
    Expression parsed{.tokens = portable_tokens(), .width = result.width, .reads = reads_};
    parsed.tokens.pop_back();
    if (reads_.is_per_pixel) parsed.inputs = inputs_among(parsed.tokens);
    return parsed;
  }

protected:
  [[nodiscard]] const Symbol* find(const std::string& name) const override {
    const auto found = expression_symbols().find(name);
    return found == expression_symbols().end() ? nullptr : &found->second;
  }

private:
  Operand undeclared(const Token& name) override { return {.type = variable(name), .where = name.where}; }

  /// The tokens have been parsed, so every name among them is known.
  [[nodiscard]] std::vector<Expression::Input> inputs_among(const std::vector<Token>& tokens) const {
    std::vector<Expression::Input> inputs;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string& text = tokens[at].text;
      if (is_member(tokens, at)) continue;
      const auto add_member = [&](const std::vector<Variable>& variables, const std::string& prefix) {
        const std::string& name = tokens[at + 2].text;
        const Variable member{text == "params" ? "" : name, find_variable(variables, prefix + name)->width};
        inputs.push_back({at, 3, attribute_type(member)});
      };
      const Symbol* symbol = find(text);
      if (text == "p" || text == "params") {
        add_member(text == "p" ? scope_.attributes : scope_.params, "");
      } else if (text == "parent" || text == "event" || text == "shape") {
        add_member(scope_.birth_inputs, text + ".");
      } else if (text == "emitter_time()") {
        inputs.push_back({at, 1, vector_of(Scalar::f32)});
      } else if (symbol != nullptr && symbol->function && text.starts_with("random")) {
        inputs.push_back({at, 3, symbol->function->result});
      } else if (symbol != nullptr && !symbol->function && !symbol->value.is_constant) {
        inputs.push_back({at, 1, symbol->value.type});
      }
    }
    return inputs;
  }

  typing::DataType variable(const Token& token) {
    std::string& text = tokens_[position() - 1].text;
    if (text == "parent" && scope_.parent_is_p) text = "p";
    if (text == "p") return attribute(token);
    if (text == "parent" || text == "event" || text == "shape") return birth_input(token);
    if (text == "surface" || text == "camera") return material_input(token);
    if (text != "emitter_time" && text != "params") unknown(token);
    reads_.is_time_varying = true;
    if (text == "params") return vector_of(Scalar::f32, member(scope_.params, "param").width);
    if (!scope_.has_emitter_time) fail(token.where, "emitter_time depends on this value; use time");
    if (peek().text == "(") fail(peek().where, "in an expression, emitter_time is written without '()'");
    text += "()";
    reads_.reads_clock = true;
    return vector_of(Scalar::f32);
  }

  typing::DataType attribute(const Token& p) {
    if (scope_.attributes.empty()) fail(p.where, "there is no particle here: a rate or a burst cannot read 'p'");
    const Variable& variable = member(scope_.attributes, "attribute");
    reads_.attributes.insert(variable.name);
    return attribute_type(variable);
  }

  /// These are declared in shaders/lib/material.wgsl.
  typing::DataType material_input(const Token& owner) {
    static const std::vector<Variable> surface{{"uv", 2}, {"position", 3}, {"normal", 3},
                                               {"front"}, {"color", 4},    {"glow", 3}};
    static const std::vector<Variable> camera{{"position", 3}};
    if (!scope_.has_surface) fail(owner.where, "only the keys of a draw's 'material' can read '{}'", owner.text);
    reads_.is_per_pixel = true;
    const Variable& variable = member(owner.text == "surface" ? surface : camera, "name");
    return vector_of(variable.name == "front" ? Scalar::boolean : Scalar::f32, variable.width);
  }

  typing::DataType birth_input(const Token& owner) {
    const std::string prefix = owner.text + ".";
    std::vector<Variable> members;
    for (const auto& [name, width] : scope_.birth_inputs) {
      if (name.starts_with(prefix)) members.push_back({name.substr(prefix.size()), width});
    }
    if (members.empty()) {
      if (owner.text == "shape") fail(owner.where, "there is no particle of this emitter here to have a 'shape'");
      fail(owner.where, "only the particles of an emitter with a 'trigger' can read '{}'", owner.text);
    }
    const Variable& variable = member(members, owner.text == "parent" ? "attribute" : "name");
    reads_.attributes.insert(prefix + variable.name);
    return attribute_type(variable);
  }

  const Variable& member(const std::vector<Variable>& variables, std::string_view what) {
    expect(".");
    const Token& name = take();
    const Variable* variable = find_variable(variables, name.text);
    if (variable == nullptr) {
      if (what == "attribute" && name.text.size() == 1 && name.text.find_first_of("xyz") == 0)
        fail(name.where, "unknown attribute '{0}'; did you mean 'position.{0}'?", name.text);
      if (variables.empty()) fail(name.where, "unknown param '{}'; declare it under [params]", name.text);
      fail(name.where, "unknown {} '{}'{}", what, name.text, suggestion(name.text, names_of(variables)));
    }
    return *variable;
  }

  [[noreturn]] void unknown(const Token& token) const {
    const std::string& name = token.text;
    const bool is_call = peek().text == "(";
    if (!is_call && find_variable(scope_.attributes, name) != nullptr)
      fail(token.where, "unknown name '{0}'; did you mean 'p.{0}'?", name);
    if (!is_call && find_variable(scope_.params, name) != nullptr)
      fail(token.where, "unknown name '{0}'; did you mean 'params.{0}'?", name);
    if (std::ranges::binary_search(typing::built_in_names(), name))
      fail(token.where, "'{0}' is a function; call it, as in {0}(x)", name);
    std::vector<std::string> known = split_words("emitter_time params p parent event shape");
    if (scope_.has_surface) known.insert(known.end(), {"surface", "camera"});
    if (is_call) {
      known = split_words("f32 i32 u32 bool vec2f vec3f vec4f mat2x2f mat3x3f mat4x4f array bitcast");
      std::ranges::copy(typing::built_in_names(), std::back_inserter(known));
    }
    for (const auto& [other, symbol] : expression_symbols()) {
      if (symbol.function.has_value() == is_call) known.push_back(other);
    }
    const std::string advice = foreign_name_hint(name);
    fail(token.where, "unknown {} '{}'{}", is_call ? "function" : "name", name,
         advice.empty() ? suggestion(name, known) : advice);
  }

  std::vector<Token>& tokens_;
  const Scope& scope_;
  Reads reads_;
};

}  // namespace

typing::DataType attribute_type(const Variable& attribute) {
  return vector_of(attribute.name == "id" ? Scalar::u32 : Scalar::f32, attribute.width);
}

void Reads::add(const Reads& other) {
  attributes.insert(other.attributes.begin(), other.attributes.end());
  is_time_varying |= other.is_time_varying;
  reads_clock |= other.reads_clock;
  is_per_pixel |= other.is_per_pixel;
}

Expression parse_expression(std::string_view text, std::span<const Anchor> anchors, const Scope& scope) {
  std::vector<Token> tokens = tokenize(text, anchors);
  return Parser(tokens, scope).parse();
}

}  // namespace mote
