#include "effect/wgsl_parser.hpp"

#include <algorithm>
#include <ranges>

#include "effect/wgsl_operators.hpp"

namespace mote::typing {
namespace {

/// Higher binds more tightly. 0 if it is not a binary operator.
int precedence_of(std::string_view op) {
  static const std::map<std::string_view, int> levels{{"||", 1}, {"&&", 1}, {"|", 2},  {"&", 2},  {"^", 2},  {"<", 3},
                                                      {">", 3},  {"<=", 3}, {">=", 3}, {"==", 3}, {"!=", 3}, {"<<", 4},
                                                      {">>", 4}, {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};
  const auto found = levels.find(op);
  return found == levels.end() ? 0 : found->second;
}

/// WGSL defines no precedence between some operators, and requires parentheses. Only some compilers enforce that, and a
/// file must behave the same on all of them.
void check_operator_mixing(const std::vector<const Token*>& earlier, const Token& op) {
  enum Group : std::uint8_t { arithmetic, shift, comparison, logical, bitwise };
  const auto group_of = [](const std::string& text) {
    if (text == "&" || text == "|" || text == "^") return bitwise;
    if (is_logical(text)) return logical;
    if (text == "<<" || text == ">>") return shift;
    return is_comparison(text) ? comparison : arithmetic;
  };
  const Group group = group_of(op.text);
  for (const Token* other : earlier | std::views::reverse) {
    const Group other_group = group_of(other->text);
    const Group looser = std::max(group, other_group);
    // A lower-precedence operator separates the two subexpressions.
    if (other_group > group && (other_group == comparison || other_group == logical)) return;
    const bool clash = looser == shift || (group == comparison && other_group == comparison) ||
                       ((looser == bitwise || other_group == logical) && op.text != other->text);
    if (!clash) continue;
    const bool is_power = looser == bitwise && (op.text == "^" || other->text == "^");
    fail(op.where, "'{}' and '{}' need parentheses between them{}", other->text, op.text,
         is_power ? "; for a power, write pow(x, 2)" : "");
  }
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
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
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

std::string_view ExpressionParser::next_text() const { return std::string_view(peek().text).substr(token_offset_); }

void ExpressionParser::seek(std::size_t position) {
  position_ = std::min(position, tokens_.size() - 1);
  token_offset_ = 0;
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  seek(position_ + 1);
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
       found.text == "=" ? "; to compare, write '=='" : foreign_name_hint(found.text));
}

std::string ExpressionParser::foreign_name_hint(const std::string& name) {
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
  std::vector<const Token*> operators;
  return binary_expression(1, operators);
}

Operand ExpressionParser::binary_expression(int min_precedence, std::vector<const Token*>& operators) {
  Operand left = unary_expression();
  while (precedence_of(peek().text) >= min_precedence) {
    const Token& op = take();
    if (op.text == "*" && peek().text == "*" && peek().lead.empty() && peek(1).kind == Token::Kind::number)
      fail(op.where, "WGSL has no '**'; for a power, write pow(x, 2)");
    check_operator_mixing(operators, op);
    if (op.text == "<" && tokens_[position_ - 2].kind == Token::Kind::name) check_not_template();
    operators.push_back(&op);
    const bool short_circuits =
        is_logical(op.text) && left.is_constant && !left.numbers.empty() && (left.at(0) != 0) == (op.text == "||");
    short_circuit_depth_ += short_circuits ? 1 : 0;
    Operand right = binary_expression(precedence_of(op.text) + 1, operators);
    short_circuit_depth_ -= short_circuits ? 1 : 0;
    if (short_circuits && right.is_constant) right.numbers = left.numbers;
    left = binary(op.text, op.where, std::move(left), std::move(right));
  }
  return left;
}

/// After an identifier, WGSL's template list discovery pairs `<` with a later `>`, as in `f(a < b, c > d)`.
void ExpressionParser::check_not_template() const {
  std::ptrdiff_t unclosed = 1;
  int depth = 0;
  for (std::size_t at = position_; at < tokens_.size() && depth >= 0; ++at) {
    const std::string& text = tokens_[at].text;
    // `and` and `or` are other languages' operators, and get a better message elsewhere.
    if (is_one_of(text, {";", "{", ":", "=", "and", "or"}) || (depth == 0 && is_logical(text))) return;
    depth += (is_one_of(text, {"(", "["}) ? 1 : 0) - (is_one_of(text, {")", "]"}) ? 1 : 0);
    if (depth != 0) continue;
    if (text == "<" && tokens_[at - 1].kind == Token::Kind::name) ++unclosed;
    unclosed -= std::ranges::count(text, '>');
    if (unclosed <= 0) {
      fail(tokens_[position_ - 1].where,
           "WGSL takes this '<' and the '>' after it for brackets; put this comparison in parentheses");
    }
  }
}

Operand ExpressionParser::unary_expression() {
  std::vector<const Token*> prefixes;
  while (is_one_of(peek().text, {"-", "!", "~", "*", "&"})) prefixes.push_back(&take());
  Operand value = primary_expression();
  if (short_circuit_depth_ > 0) value.numbers.clear();
  while (is_one_of(peek().text, {"[", "."})) {
    if (take().text == "[") {
      value = index_access(value, expression());
      expect("]");
      continue;
    }
    const Token& name = take();
    if (peek().text == "(") fail(name.where, "WGSL has no methods; write {0}(x) in place of x.{0}()", name.text);
    const bool is_generated = value.type.kind == DataType::Kind::structure && !value.type.members;
    if (const Symbol* known = is_generated ? find(generated_name(value.type.name)) : nullptr;
        known != nullptr && known->type)
      value.type.members = known->type->members;
    value = member_access(value, name);
  }
  for (const Token* op : prefixes | std::views::reverse) {
    if ((op->text == "*" && !value.type.is_pointer && !value.type.is_unknown()) ||
        (op->text == "&" && !value.is_variable && !value.type.is_unknown())) {
      fail(op->where, "expected a value, but found '{}'{}", op->text,
           op->text == "*" && (op - 1) >= tokens_.data() && (op - 1)->text == "*" ? "; for a power, write pow(x, 2)"
                                                                                  : "");
    }
    value = unary(*op, std::move(value));
  }
  return value;
}

Operand ExpressionParser::primary_expression() {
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
  return identifier_expression(token);
}

Operand ExpressionParser::identifier_expression(const Token& name) {
  const Symbol* symbol = find(name.text);
  if (const std::optional<DataType> constructed = resolve_type(name)) {
    if (peek().text != "(") fail(name.where, "'{0}' is a type; to convert a value, write {0}(x)", name.text);
    return construct(*constructed, name.where, arguments());
  }
  if (symbol == nullptr && name.text == "bitcast") {
    expect("<");
    const DataType to = type();
    close_template();
    const std::vector<Operand> args = arguments();
    if (args.size() != 1) fail(name.where, "bitcast takes 1 argument, but this gives it {}", args.size());
    return bitcast(to, name.where, args[0]);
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
    // The user may mean a particle attribute of this name.
    if (symbol == nullptr) undeclared(name);
    fail(name.where, "'{0}' is a function; call it, as in {0}()", name.text);
  }
  return symbol != nullptr && symbol->function ? call_function(name, *symbol->function, arguments())
                                               : built_in_call(name);
}

Operand ExpressionParser::built_in_call(const Token& name) {
  const std::size_t first = position_ + 1;
  std::size_t last = first;
  const std::vector<Operand> args = arguments(&last);
  Operand result = call_built_in(name, args);
  // A run-time value that is known is on the CPU, and goes to no shader compiler.
  if (!result.is_constant && !result.numbers.empty()) return result;
  if (is_one_of(name.text, {"sin", "cos", "tan"}) && !result.is_constant && result.type.is_vector()) {
    // Range reduction, from lib/angles.wgsl.
    wrap(first, last, fmt::format("reduced_angle_{}(", type_name(result.type)), ")");
  } else if (name.text == "sign" && result.type.is_unknown()) {
    // naga accepts sign() of an unsigned value and later aborts. A negated argument makes it report an error.
    wrap(first, last, "-1 * (-1 * (", "))");
  } else if (std::ranges::all_of(args, [](const Operand& each) { return is_abstract(each.type.scalar); }) &&
             result.type.scalar != Scalar::abstract_int &&
             is_one_of(name.text, {"dot", "mix", "smoothstep", "length", "distance", "normalize", "reflect", "refract",
                                   "faceForward", "determinant", "transpose", "modf", "frexp"})) {
    // naga does not constant-fold these functions, so their arguments need a concrete type.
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
    if (end_of_first != nullptr && list.size() == 1) *end_of_first = position_ - 1;
    if (peek().text != ")") expect(",");
  }
  return list;
}

DataType ExpressionParser::type() {
  if (peek().kind != Token::Kind::name) expected("a type");
  const Token& name = take();
  if (const std::optional<DataType> known = resolve_type(name)) {
    if (known->scalar == Scalar::abstract_int)
      fail(name.where, "'{0}' needs the type of its components here, as in {0}<f32>", name.text);
    return *known;
  }
  if (find(name.text) == nullptr) undeclared(name);
  return peek().text == "<" ? template_list(name, {}) : DataType{};
}

std::optional<DataType> ExpressionParser::resolve_type(const Token& name) {
  if (const Symbol* symbol = find(name.text)) return symbol->type;
  std::optional<DataType> base = predeclared_type(name.text);
  if (name.text == "array") base = array_of(vector_of(Scalar::abstract_int), 0);
  if (name.text == "ptr") base = DataType{};
  const bool has_template = base && (base->scalar == Scalar::abstract_int || name.text == "ptr") && peek().text == "<";
  return has_template ? template_list(name, *base) : base;
}

DataType ExpressionParser::template_list(const Token& name, DataType base) {
  constexpr int max_template_depth = 24;
  if (++template_depth_ > max_template_depth)
    fail(name.where, "this nests deeper than the limit of {} levels", max_template_depth);
  expect("<");
  if (name.text == "ptr") {
    take();
    expect(",");
  }
  const DataType inner = type();
  if (name.text == "array") {
    std::vector<const Token*> operators;
    const Operand length =
        accept(",") && !next_text().starts_with('>') ? binary_expression(precedence_of("+"), operators) : Operand{};
    const bool is_sized = !length.numbers.empty() && length.at(0) >= 1 && length.at(0) < 0x1p31;
    base = is_sized ? array_of(inner, static_cast<int>(length.at(0))) : DataType{};
  } else if (name.text == "ptr") {
    base = inner;
    base.is_pointer = true;
  } else if (inner.is_scalar()) {
    base.scalar = inner.scalar;
  } else {
    base = {};
  }
  while (accept(",") && peek().kind == Token::Kind::name) take();
  close_template();
  --template_depth_;
  return base;
}

void ExpressionParser::close_template() {
  if (!next_text().starts_with('>')) expected("'>'");
  if (++token_offset_ == peek().text.size()) take();
}

}  // namespace mote::typing
