#include "effect/wgsl_parser.hpp"

#include <algorithm>
#include <ranges>

#include "effect/wgsl_operators.hpp"

namespace mote::typing {
namespace {

/// Higher binds more tightly. It is 0 for what is no binary operator.
int precedence_of(std::string_view sign) {
  static const std::map<std::string_view, int> levels{{"||", 1}, {"&&", 1}, {"|", 2},  {"&", 2},  {"^", 2},  {"<", 3},
                                                      {">", 3},  {"<=", 3}, {">=", 3}, {"==", 3}, {"!=", 3}, {"<<", 4},
                                                      {">>", 4}, {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};
  const auto found = levels.find(sign);
  return found == levels.end() ? 0 : found->second;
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
    if (!clash) continue;
    const bool is_power = looser == bitwise && (sign.text == "^" || other->text == "^");
    fail(sign.where, "'{}' and '{}' need parentheses between them{}", other->text, sign.text,
         is_power ? "; for a power, write pow(x, 2)" : "");
  }
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

}  // namespace

std::vector<Token> ExpressionParser::portable_tokens() const {
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    if (const auto found = insertions_.find(at); found != insertions_.end())
      tokens.push_back({.kind = Token::Kind::symbol, .text = found->second, .where = tokens_[at].where});
    tokens.push_back(tokens_[at]);
  }
  return tokens;
}

void ExpressionParser::wrap(std::size_t first, std::size_t last, const std::string& before, std::string_view after) {
  insertions_[first] = before;
  insertions_[last + 1] = after;
}

const Token& ExpressionParser::peek(std::size_t ahead) const {
  return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

std::string_view ExpressionParser::next_text() const { return std::string_view(peek().text).substr(split_); }

void ExpressionParser::go_to(std::size_t position) {
  at_ = std::min(position, tokens_.size() - 1);
  split_ = 0;
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  go_to(at_ + 1);
  return token;
}

bool ExpressionParser::accept(std::string_view text) {
  if (next_text() != text) return false;
  take();
  return true;
}

void ExpressionParser::expect(std::string_view text) {
  if (!accept(text)) expected(fmt::format("'{}'", text));
}

void ExpressionParser::expected(std::string_view what) const {
  const Token& found = peek();
  if (found.kind == Token::Kind::end) fail(found.where, "expected {}, but the expression ends", what);
  fail(found.where, "expected {}, but found '{}'{}", what, found.text,
       found.text == "=" ? "; to compare, write '=='" : foreign_name_advice(found.text));
}

std::string ExpressionParser::foreign_name_advice(const std::string& name) {
  static const std::map<std::string, std::string_view> equivalents{
      {"and", "&&"},        {"or", "||"},         {"not", "!"},        {"lerp", "mix(a, b, t)"},
      {"frac", "fract(x)"}, {"mod", "x % y"},     {"fmod", "x % y"},   {"rsqrt", "inverseSqrt(x)"},
      {"ln", "log(x)"},     {"rand", "random()"}, {"float", "f32"},    {"int", "i32"},
      {"uint", "u32"},      {"float2", "vec2f"},  {"float3", "vec3f"}, {"float4", "vec4f"},
      {"mat2", "mat2x2f"},  {"mat3", "mat3x3f"},  {"mat4", "mat4x4f"}, {"iTime", "time"},
      {"M_PI", "PI"},       {"elif", "else if"},  {"inf", "1e30"},     {"if", "select(if_false, if_true, condition)"}};
  const auto found = equivalents.find(name);
  return found == equivalents.end() ? "" : fmt::format("; write {}", found->second);
}

Operand ExpressionParser::expression() {
  std::vector<const Token*> signs;
  return operation(1, signs);
}

Operand ExpressionParser::operation(int loosest, std::vector<const Token*>& signs) {
  Operand left = operand();
  while (precedence_of(peek().text) >= loosest) {
    const Token& sign = take();
    if (sign.text == "*" && peek().text == "*" && peek().lead.empty() && peek(1).kind == Token::Kind::number)
      fail(sign.where, "WGSL has no '**'; for a power, write pow(x, 2)");
    check_mixing(signs, sign);
    if (sign.text == "<" && tokens_[at_ - 2].kind == Token::Kind::name) check_not_template();
    signs.push_back(&sign);
    const bool skips = is_logical(sign.text) && !left.numbers.empty() && (left.at(0) != 0) == (sign.text == "||");
    unevaluated_ += skips ? 1 : 0;
    Operand right = operation(precedence_of(sign.text) + 1, signs);
    unevaluated_ -= skips ? 1 : 0;
    if (skips && right.is_constant) right.numbers = left.numbers;
    left = binary(sign.text, sign.where, std::move(left), std::move(right));
  }
  return left;
}

/// After a name, WGSL takes `<` and a later `>` for a template's brackets, as in `f(a < b, c > d)`.
void ExpressionParser::check_not_template() const {
  std::ptrdiff_t open = 1;
  int depth = 0;
  for (std::size_t at = at_; at < tokens_.size() && depth >= 0; ++at) {
    const std::string& text = tokens_[at].text;
    // The words are other languages' operators, for which there is a better message.
    if (is_among(text, {";", "{", ":", "=", "and", "or"}) || (depth == 0 && is_logical(text))) return;
    depth += (is_among(text, {"(", "["}) ? 1 : 0) - (is_among(text, {")", "]"}) ? 1 : 0);
    if (depth != 0) continue;
    if (text == "<" && tokens_[at - 1].kind == Token::Kind::name) ++open;
    open -= std::ranges::count(text, '>');
    if (open <= 0) {
      fail(tokens_[at_ - 1].where,
           "WGSL takes this '<' and the '>' after it for brackets; put this comparison in parentheses");
    }
  }
}

Operand ExpressionParser::operand() {
  std::vector<const Token*> prefixes;
  while (is_among(peek().text, {"-", "!", "~", "*", "&"})) prefixes.push_back(&take());
  Operand value = primary();
  if (unevaluated_ > 0) value.numbers.clear();
  while (is_among(peek().text, {"[", "."})) {
    if (take().text == "[") {
      value = element(value, expression());
      expect("]");
      continue;
    }
    const Token& name = take();
    if (peek().text == "(") fail(name.where, "WGSL has no methods; write {0}(x) in place of x.{0}()", name.text);
    const bool is_generated = value.type.kind == DataType::Kind::structure && !value.type.members;
    if (const Symbol* known = is_generated ? find(generated_name(value.type.name)) : nullptr;
        known != nullptr && known->type)
      value.type.members = known->type->members;
    value = member_of(value, name);
  }
  for (const Token* sign : prefixes | std::views::reverse) {
    if ((sign->text == "*" && !value.type.is_pointer && !value.type.is_unknown()) ||
        (sign->text == "&" && !value.is_variable && !value.type.is_unknown())) {
      fail(sign->where, "expected a value, but found '{}'{}", sign->text,
           sign->text == "*" && (sign - 1) >= tokens_.data() && (sign - 1)->text == "*"
               ? "; for a power, write pow(x, 2)"
               : "");
    }
    value = unary(*sign, std::move(value));
  }
  return value;
}

Operand ExpressionParser::primary() {
  const Token& token = take();
  if (token.kind == Token::Kind::number) return literal(token);
  if (token.text == "(") {
    Operand inner = expression();
    expect(")");
    inner.where = token.where;
    return inner;
  }
  if (token.kind == Token::Kind::end) fail(token.where, "the expression ends where a value should be");
  if (token.kind == Token::Kind::symbol) {
    fail(token.where, "expected a value, but found '{}'{}", token.text,
         token.text == "[" ? "; in WGSL a vector is written vec3f(x, y, z)" : "");
  }
  if (token.text == "true" || token.text == "false") {
    return {.type = vector_of(Scalar::boolean),
            .where = token.where,
            .is_constant = true,
            .numbers = {token.text == "true" ? 1.0 : 0.0}};
  }
  return named(token);
}

Operand ExpressionParser::named(const Token& name) {
  const Symbol* symbol = find(name.text);
  if (const std::optional<DataType> made = type_named(name)) {
    if (peek().text != "(") fail(name.where, "'{0}' is a type; to convert a value, write {0}(x)", name.text);
    return construct(*made, name.where, arguments());
  }
  if (symbol == nullptr && name.text == "bitcast") {
    expect("<");
    const DataType to = type();
    close_template();
    const std::vector<Operand> given = arguments();
    if (given.size() != 1) fail(name.where, "bitcast takes 1 argument, but this gives it {}", given.size());
    return bitcast(to, name.where, given[0]);
  }
  if (symbol == nullptr && !std::ranges::binary_search(built_in_names(), name.text)) return undeclared(name);
  if (symbol != nullptr && !symbol->function) {
    Operand value = symbol->value;
    value.where = name.where;
    if (peek().text != "(") return value;
    if (!value.type.is_unknown()) fail(name.where, "'{}' is a value here, and not a function", name.text);
    arguments();
    return {.where = name.where};
  }
  if (peek().text != "(") {
    // A particle's own attribute may be what is meant.
    if (symbol == nullptr) undeclared(name);
    fail(name.where, "'{0}' is a function; call it, as in {0}()", name.text);
  }
  return symbol != nullptr && symbol->function ? call_function(name, *symbol->function, arguments()) : built_in(name);
}

Operand ExpressionParser::built_in(const Token& name) {
  const std::size_t first = at_ + 1;
  std::size_t last = first;
  const std::vector<Operand> given = arguments(&last);
  Operand result = call_built_in(name, given);
  if (is_among(name.text, {"sin", "cos", "tan"}) && !result.is_constant && result.type.is_vector()) {
    // These are in lib/angles.wgsl.
    wrap(first, last, fmt::format("reduced_angle_{}(", type_name(result.type)), ")");
  } else if (name.text == "sign" && result.type.is_unknown()) {
    // naga lets the sign of an unsigned number through, and then aborts on it. This it refuses.
    wrap(first, last, "-1 * (-1 * (", "))");
  } else if (std::ranges::all_of(given, [](const Operand& each) { return is_abstract(each.type.scalar); }) &&
             result.type.scalar != Scalar::abstract_int &&
             is_among(name.text, {"dot", "mix", "smoothstep", "length", "distance", "normalize", "reflect", "refract",
                                  "faceForward", "determinant", "transpose", "modf", "frexp"})) {
    // naga does not evaluate these while it compiles, and so cannot give them an abstract type.
    wrap(first, last, "1f * (", ")");
    return concrete(std::move(result));
  }
  return result;
}

std::vector<Operand> ExpressionParser::arguments(std::size_t* end_of_first) {
  expect("(");
  std::vector<Operand> list;
  while (!accept(")")) {
    list.push_back(expression());
    if (end_of_first != nullptr && list.size() == 1) *end_of_first = at_ - 1;
    if (peek().text != ")") expect(",");
  }
  return list;
}

DataType ExpressionParser::type() {
  if (peek().kind != Token::Kind::name) expected("a type");
  const Token& name = take();
  if (const std::optional<DataType> known = type_named(name)) {
    if (known->scalar == Scalar::abstract_int)
      fail(name.where, "'{0}' needs the type of its components here, as in {0}<f32>", name.text);
    return *known;
  }
  if (find(name.text) == nullptr) undeclared(name);
  return peek().text == "<" ? template_list(name, {}) : DataType{};
}

std::optional<DataType> ExpressionParser::type_named(const Token& name) {
  if (const Symbol* symbol = find(name.text)) return symbol->type;
  std::optional<DataType> open = predeclared_type(name.text);
  if (name.text == "array") open = array_of(vector_of(Scalar::abstract_int), 0);
  if (name.text == "ptr") open = DataType{};
  const bool has_template = open && (open->scalar == Scalar::abstract_int || name.text == "ptr") && peek().text == "<";
  return has_template ? template_list(name, *open) : open;
}

DataType ExpressionParser::template_list(const Token& name, DataType open) {
  constexpr int deepest = 24;
  if (++template_depth_ > deepest) fail(name.where, "this nests deeper than the limit of {} levels", deepest);
  expect("<");
  if (name.text == "ptr") {
    take();
    expect(",");
  }
  const DataType inner = type();
  if (name.text == "array") {
    std::vector<const Token*> signs;
    const Operand length =
        accept(",") && !next_text().starts_with('>') ? operation(precedence_of("+"), signs) : Operand{};
    const bool is_sized = !length.numbers.empty() && length.at(0) >= 1 && length.at(0) < 0x1p31;
    open = is_sized ? array_of(inner, static_cast<int>(length.at(0))) : DataType{};
  } else if (name.text == "ptr") {
    open = inner;
    open.is_pointer = true;
  } else if (inner.is_scalar()) {
    open.scalar = inner.scalar;
  } else {
    open = {};
  }
  while (accept(",") && peek().kind == Token::Kind::name) take();
  close_template();
  --template_depth_;
  return open;
}

void ExpressionParser::close_template() {
  if (!next_text().starts_with('>')) expected("'>'");
  if (++split_ == peek().text.size()) take();
}

}  // namespace mote::typing
