#include "effect/expression.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <ranges>

#include "effect/fields.hpp"

namespace mote {
namespace {

/// A scalar or a vector; or, if `rows`, an array or matrix of them.
struct Shape {
  int width = 1;
  bool rows = false;
  bool numeric = false;  ///< It is known not to be true or false.
};

constexpr int as_widest_argument = 0;

/// The width of each function's result.
const std::map<std::string, int>& functions() {
  static const auto widths = [] {
    std::map<std::string, int> table;
    const auto add = [&](int width, std::string_view names) {
      for (const std::string& name : words_of(names)) table[name] = width;
    };
    add(as_widest_argument,
        "abs acos acosh array asin asinh atan atan2 atanh bitcast ceil clamp cos cosh countLeadingZeros countOneBits "
        "countTrailingZeros degrees exp exp2 extractBits faceForward firstLeadingBit firstTrailingBit floor fma fract "
        "insertBits inverseSqrt ldexp log log2 max min mix normalize pow quantizeToF16 radians reflect refract "
        "reverseBits round saturate select sign sin sinh smoothstep sqrt step tan tanh trunc");
    add(1,
        "all any bool determinant distance dot f32 i32 length noise random random_step u32 pack4x8snorm pack4x8unorm "
        "pack2x16snorm pack2x16unorm pack2x16float");
    add(2, "vec2 vec2f vec2i vec2u mat2x2 mat2x2f unpack2x16snorm unpack2x16unorm unpack2x16float");
    add(3, "vec3 vec3f vec3i vec3u mat3x3 mat3x3f cross random_direction rotate");
    add(4, "vec4 vec4f vec4i vec4u mat4x4 mat4x4f unpack4x8snorm unpack4x8unorm");
    return table;
  }();
  return widths;
}

const std::vector<Variable>& inputs() {
  static const std::vector<Variable> variables{{"time"},           {"dt"},       {"viewport", 2}, {"pointer", 3},
                                               {"pointer_active"}, {"origin", 3}};
  return variables;
}

const Variable* find(const std::vector<Variable>& variables, std::string_view name) {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? nullptr : &*found;
}

bool is_logical(const std::string& sign) { return sign == "&&" || sign == "||"; }
bool is_comparison(const std::string& sign) {
  return sign != "<<" && sign != ">>" && sign.find_first_of("<>=") != std::string::npos;
}

/// WGSL gives some pairs of operators no precedence. Only some compilers hold to that, and a file must mean the same
/// everywhere.
void check_mixing(const std::vector<const Token*>& earlier, const Token& sign) {
  enum Family : std::uint8_t { arithmetic, shift, comparison, logical, bitwise };
  const auto family_of = [](const std::string& text) {
    if (text == "&" || text == "|" || text == "^") return bitwise;
    if (is_logical(text)) return logical;
    if (text == "<<" || text == ">>") return shift;
    return is_comparison(text) ? comparison : arithmetic;
  };
  const Family family = family_of(sign.text);
  for (const Token* other : earlier | std::views::reverse) {
    const Family its = family_of(other->text);
    const Family looser = std::max(family, its);
    // An operator that binds less tightly keeps the two sides of it apart.
    if (its > family && (its == comparison || its == logical)) return;
    const bool clash = looser == shift || (family == comparison && its == comparison) ||
                       ((looser == bitwise || its == logical) && sign.text != other->text);
    if (clash) fail(sign.where, "'{}' and '{}' need parentheses between them", other->text, sign.text);
  }
}

/// Precedence does not matter to a result's width, so operators are read as a flat list.
class Parser {
public:
  Parser(Expression& expression, const Scope& scope)
      : tokens_(expression.tokens), reads_(expression.reads), scope_(scope) {}

  int parse() {
    const Shape shape = operation();
    if (peek().kind != Token::Kind::end) fail(peek().where, "expected an operator, but found '{}'", peek().text);
    if (shape.rows) fail(tokens_[0].where, "this is an array or a matrix, where a number or a vector is needed");
    return shape.width;
  }

private:
  [[nodiscard]] const Token& peek() const { return tokens_[at_]; }
  const Token& take() { return tokens_[peek().kind == Token::Kind::end ? at_ : at_++]; }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    take();
    return true;
  }

  void expect(std::string_view text) {
    if (accept(text)) return;
    if (peek().kind == Token::Kind::end) fail(peek().where, "expected '{}', but the expression ends", text);
    fail(peek().where, "expected '{}', but found '{}'", text, peek().text);
  }

  Shape operation() {
    static const auto operators = words_of("+ - * / % < > <= >= == != && || & | ^ << >>");
    Shape shape = operand();
    std::vector<const Token*> signs;
    bool clause_is_numeric = shape.numeric;
    const auto check_clause = [&](const Token& sign) {
      if (clause_is_numeric) fail(sign.where, "'{}' joins conditions, such as p.age > 1, and not numbers", sign.text);
    };
    while (std::ranges::count(operators, peek().text) > 0) {
      const Token& sign = take();
      check_mixing(signs, sign);
      signs.push_back(&sign);
      if (is_logical(sign.text)) check_clause(sign);
      const Shape next = operand();
      clause_is_numeric = is_logical(sign.text) ? next.numeric : clause_is_numeric && !is_comparison(sign.text);
      if (shape.width > 1 && next.width > 1 && shape.width != next.width) {
        fail(sign.where, "'{}' is between vectors of {} and {} components", sign.text, shape.width, next.width);
      }
      const bool matrix_by_vector = shape.rows != next.rows && shape.width == next.width;
      shape = {std::max(shape.width, next.width), (shape.rows || next.rows) && !matrix_by_vector};
    }
    const auto logical = std::ranges::find_if(signs, [](const Token* sign) { return is_logical(sign->text); });
    if (logical != signs.end()) check_clause(**logical);
    shape.numeric = clause_is_numeric;
    return shape;
  }

  Shape operand() {
    while (accept("-") || accept("!") || accept("~")) {
    }
    Shape shape = primary();
    while (true) {
      if (accept("[")) {
        const Token& index = peek();
        operation();
        const bool plain = index.kind == Token::Kind::number && &index + 1 == &peek();
        if (plain && !shape.rows && std::strtod(index.text.c_str(), nullptr) >= shape.width) {
          fail(index.where, "a vector of {} has no [{}]", shape.width, index.text);
        }
        expect("]");
        shape = {.width = shape.rows ? shape.width : 1, .numeric = shape.numeric};
      } else if (accept(".")) {
        shape = {.width = swizzle(take(), shape), .numeric = shape.numeric};
      } else {
        return shape;
      }
    }
  }

  static int swizzle(const Token& token, Shape of) {
    const auto within = [&](std::string_view letters) {
      return token.text.find_first_not_of(letters.substr(0, of.width)) == std::string::npos;
    };
    if (of.width == 1 || of.rows) fail(token.where, "'.{}' follows something that is not a vector", token.text);
    if (token.text.empty() || token.text.size() > 4 || !(within("xyzw") || within("rgba"))) {
      fail(token.where, "a vector of {} has no '.{}'", of.width, token.text);
    }
    return static_cast<int>(token.text.size());
  }

  Shape primary() {
    const Token& token = take();
    if (token.kind == Token::Kind::number) return {.numeric = true};
    if (token.text == "(") {
      const Shape shape = operation();
      expect(")");
      return shape;
    }
    if (token.kind == Token::Kind::end) fail(token.where, "the expression ends where a value should be");
    if (token.kind == Token::Kind::symbol) fail(token.where, "expected a value, but found '{}'", token.text);
    if (token.text == "parent" && scope_.parent_is_p) tokens_[at_ - 1].text = "p";
    if (token.text == "p") return {.width = attribute(token), .numeric = true};
    if (token.text == "parent" || token.text == "event" || token.text == "shape")
      return {.width = given(token), .numeric = true};
    if (token.text == "emitter_time") {
      if (!scope_.has_emitter_time) fail(token.where, "emitter_time depends on this value; use time");
      tokens_[at_ - 1].text += "()";
      reads_.moment = true;
      return {.numeric = true};
    }
    if (token.text == "params") {
      reads_.moment = true;
      return {.width = member(scope_.params, "param").width, .numeric = true};
    }
    if (token.text == "true" || token.text == "false") return {};
    if (token.text == "PI" || token.text == "TAU") return {.numeric = true};
    if (const Variable* input = find(inputs(), token.text)) {
      reads_.moment = true;
      return {.width = input->width, .numeric = input->name != "pointer_active"};
    }
    if (functions().contains(token.text)) return call(token);
    unknown(token);
  }

  int attribute(const Token& p) {
    if (scope_.attributes.empty()) fail(p.where, "there is no particle here: a rate or a burst cannot read 'p'");
    const Variable& variable = member(scope_.attributes, "attribute");
    reads_.attributes.insert(variable.name);
    return variable.width;
  }

  int given(const Token& giver) {
    const std::string prefix = giver.text + ".";
    std::vector<Variable> members;
    for (const auto& [name, width] : scope_.givens) {
      if (name.starts_with(prefix)) members.push_back({name.substr(prefix.size()), width});
    }
    if (members.empty()) {
      if (giver.text == "shape") fail(giver.where, "there is no particle of this emitter here to have a 'shape'");
      fail(giver.where, "only the particles of an emitter with a 'trigger' can read '{}'", giver.text);
    }
    const Variable& variable = member(members, giver.text == "parent" ? "attribute" : "name");
    reads_.attributes.insert(prefix + variable.name);
    return variable.width;
  }

  const Variable& member(const std::vector<Variable>& variables, std::string_view what) {
    expect(".");
    const Token& name = take();
    const Variable* variable = find(variables, name.text);
    if (variable == nullptr) {
      fail(name.where, "unknown {} '{}'{}", what, name.text, suggestion(name.text, names_of(variables)));
    }
    return *variable;
  }

  Shape call(const Token& name) {
    static const auto may_give_conditions = words_of("all any array bool select vec2 vec3 vec4");
    if (accept("<")) skip_template();
    expect("(");
    int widest = 1;
    int arguments = 0;
    while (!accept(")")) {
      widest = std::max(widest, operation().width);
      ++arguments;
      if (peek().text != ")") expect(",");
    }
    if (name.text == "random_direction" && arguments > 0) fail(name.where, "random_direction() takes no arguments");
    if (name.text.starts_with("random") && arguments > 0) {
      fail(name.where, "{0}() takes no arguments; for a range, write mix(low, high, {0}())", name.text);
    }
    reads_.moment |= name.text == "random_step";
    const int width = functions().at(name.text);
    return {width == as_widest_argument ? widest : width, name.text == "array" || name.text.starts_with("mat"),
            std::ranges::count(may_give_conditions, name.text) == 0};
  }

  void skip_template() {
    for (std::ptrdiff_t depth = 1; depth > 0;) {
      if (peek().kind == Token::Kind::end) expect(">");
      const std::string& text = take().text;
      depth += std::ranges::count(text, '<') - std::ranges::count(text, '>');
      if (depth > 2) fail(peek().where, "an array of arrays is not supported here");
    }
  }

  [[noreturn]] void unknown(const Token& token) const {
    const std::string& name = token.text;
    if (peek().text == "(") {
      std::vector<std::string> known;
      for (const auto& [function, width] : functions()) known.push_back(function);
      fail(token.where, "unknown function '{}'{}", name, suggestion(name, known));
    }
    if (find(scope_.attributes, name) != nullptr) fail(token.where, "unknown name '{0}'; did you mean 'p.{0}'?", name);
    if (find(scope_.params, name) != nullptr) fail(token.where, "unknown name '{0}'; did you mean 'params.{0}'?", name);
    std::vector<std::string> known = names_of(inputs());
    known.insert(known.end(), {"emitter_time", "params", "p", "parent", "event", "shape", "PI", "TAU"});
    fail(token.where, "unknown name '{}'{}", name, suggestion(name, known));
  }

  std::vector<Token>& tokens_;
  Reads& reads_;
  const Scope& scope_;
  std::size_t at_ = 0;
};

}  // namespace

void Reads::add(const Reads& other) {
  attributes.insert(other.attributes.begin(), other.attributes.end());
  moment |= other.moment;
}

Expression parse_expression(std::string_view text, std::span<const Anchor> anchors, const Scope& scope) {
  Expression expression{.tokens = tokenize(text, anchors)};
  expression.width = Parser(expression, scope).parse();
  expression.tokens.pop_back();
  return expression;
}

}  // namespace mote
