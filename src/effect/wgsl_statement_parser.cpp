#include "effect/wgsl_statement_parser.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "effect/wgsl_operators.hpp"

namespace mote::typing {

const Symbol* StatementParser::find(const std::string& name) const {
  for (const Symbols& scope : scopes_ | std::views::reverse) {
    if (const auto found = scope.find(name); found != scope.end()) return &found->second;
  }
  for (const Symbols* scope : outer_ | std::views::reverse) {
    if (const auto found = scope->find(name); found != scope->end()) return &found->second;
  }
  return nullptr;
}

void StatementParser::check_body(const FunctionDeclaration& function) {
  function_ = &function;
  Symbols& parameters = scopes_.emplace_back();
  for (const Member& parameter : function.signature.parameters) parameters[parameter.name] = {{parameter.type}};
  seek(function.body);
  const DataType& result = function.signature.result;
  if (block().falls_through && result.kind != DataType::Kind::none) {
    fail(previous().where, "{}() can reach its end here without a 'return'{}", function.name,
         result.is_unknown() ? "" : ", but must give " + type_name(result));
  }
  scopes_.pop_back();
}

void StatementParser::skip_brackets(std::string_view open, std::string_view close) {
  for (int depth = 0; peek().kind != Token::Kind::end;) {
    const std::string& text = take().text;
    depth += (text == open ? 1 : 0) - (text == close ? 1 : 0);
    if (depth == 0) return;
  }
}

void StatementParser::skip_attributes() {
  while (accept("@")) {
    take();
    if (peek().text == "(") skip_brackets("(", ")");
  }
}

const Token& StatementParser::declared_name() {
  if (peek().text == "<") skip_brackets("<", ">");
  if (peek().kind != Token::Kind::name) expected("a name");
  return take();
}

void StatementParser::end_statement() {
  if (accept(";")) return;
  const Token& last = previous();
  if (peek().where.line == last.where.line) expected("';'");
  Location end = last.where;
  end.advance(last.text);
  fail(end, "this statement needs a ';' at its end");
}

void StatementParser::variable_declaration(const std::string& keyword) {
  const Token& name = declared_name();
  const std::optional<DataType> declared_type = accept(":") ? std::optional(type()) : std::nullopt;
  Operand value{.type = declared_type.value_or(DataType{})};
  if (accept("=")) {
    value = expression();
    if (declared_type) value = convert_to(value, *declared_type, fmt::format("'{}'", name.text));
  } else if (keyword != "var" || !declared_type) {
    expected("'=' and a value");
  }
  if (keyword == "const" && !value.is_constant && !value.type.is_unknown())
    fail(value.where, "this is not known until the effect runs, so '{}' needs 'let' and not 'const'", name.text);
  if (keyword != "const") value = {.type = concrete(value).type, .is_variable = keyword == "var"};
  if (scopes_.size() > 1 && scopes_.back().contains(name.text))
    fail(name.where, "'{}' is declared already in this block", name.text);
  scopes_.back()[name.text] = {value};
}

void StatementParser::assignment(const Token& start, const Operand& target) {
  const Token& op = take();
  if (!target.is_variable && !target.type.is_unknown()) {
    fail(start.where, "only a 'var' can change; declare '{0}' with 'var', or copy it, as in 'var q = {0};'",
         start.text);
  }
  Operand value;
  if ((op.text == "+" || op.text == "-") && accept(op.text)) {
    if (!target.type.is_unknown() && !is_integer(target.type.scalar))
      fail(op.where, "'{0}{0}' is for whole numbers; write '{0}= 1'", op.text);
    return;
  }
  if (op.text != "=") expect("=");
  value = expression();
  if (op.text != "=") value = binary(op.text, op.where, target, value);
  convert_to(value, target.type, "the value that is assigned here");
}

void StatementParser::simple_statement() {
  static const auto operators = split_words("= + - * / % & | ^ << >>");
  const Token& start = peek();
  if (start.text == "let" || start.text == "var" || start.text == "const") {
    variable_declaration(take().text);
  } else if (accept("const_assert") || (accept("_") && accept("="))) {
    expression();
  } else if (start.kind == Token::Kind::name && peek(1).kind == Token::Kind::name) {
    fail(start.where, "WGSL declares a variable as 'var {0} = ...;', or as 'let {0} = ...;' if it never changes",
         peek(1).text);
  } else {
    const bool is_call = start.kind == Token::Kind::name && peek(1).text == "(";
    const Operand target = unary_expression();
    if (std::ranges::count(operators, peek().text) > 0) {
      assignment(start, target);
    } else if (!is_call) {
      expected("'=' and a value");
    } else if (const Symbol* callee = find(start.text);
               !target.type.is_unknown() && (callee == nullptr || !callee->function)) {
      fail(start.where, "{}() only gives a value, and nothing here uses it", start.text);
    }
  }
}

void StatementParser::condition() {
  const Operand value = expression();
  if (peek().text == "=") expected("an operator");
  convert_to(value, vector_of(Scalar::boolean), "a condition");
}

Behaviors StatementParser::block() {
  skip_attributes();
  expect("{");
  scopes_.emplace_back();
  Behaviors behaviors{.falls_through = true};
  while (!accept("}")) {
    // A loop's `continuing` is reached by `continue` too.
    const bool is_continuing = accept("continuing");
    const Behaviors next = is_continuing ? block() : statement();
    if (std::exchange(behaviors.falls_through, false) || is_continuing) behaviors.add(next);
  }
  scopes_.pop_back();
  return behaviors;
}

Behaviors StatementParser::if_statement() {
  Behaviors behaviors;
  do {
    condition();
    behaviors.add(block());
    if (!accept("else")) {
      behaviors.falls_through = true;
      return behaviors;
    }
  } while (accept("if"));
  behaviors.add(block());
  return behaviors;
}

Behaviors StatementParser::switch_statement(const Token& keyword) {
  expression();
  skip_attributes();
  expect("{");
  Behaviors behaviors;
  bool has_default = false;
  std::set<double> values;
  ++breakable_depth_;
  while (!accept("}")) {
    if (peek().text != "default") expect("case");
    do {
      const bool is_default = accept("default");
      has_default |= is_default;
      const Operand value = is_default ? Operand{} : expression();
      if (!value.numbers.empty() && !values.insert(value.at(0)).second)
        fail(value.where, "there is a case for {} already", value.at(0));
    } while (accept(",") && peek().text != ":" && peek().text != "{");
    accept(":");
    behaviors.add(block());
  }
  --breakable_depth_;
  if (!has_default) fail(keyword.where, "a 'switch' needs a 'default' case");
  return {.falls_through = behaviors.falls_through || behaviors.breaks, .returns = behaviors.returns};
}

Behaviors StatementParser::loop_statement(const Token& keyword) {
  scopes_.emplace_back();
  bool has_condition = keyword.text == "while";
  if (has_condition) condition();
  if (keyword.text == "for") {
    expect("(");
    if (peek().text != ";") simple_statement();
    expect(";");
    has_condition = peek().text != ";";
    if (has_condition) condition();
    expect(";");
    if (peek().text != ")") simple_statement();
    expect(")");
  }
  ++breakable_depth_;
  const Behaviors body = block();
  --breakable_depth_;
  scopes_.pop_back();
  if (!has_condition && !body.breaks && !body.returns) fail(keyword.where, "this loop never ends; it needs a 'break'");
  return {.falls_through = has_condition || body.breaks, .returns = body.returns};
}

void StatementParser::return_statement(const Token& keyword) {
  const DataType& result = function_->signature.result;
  const bool has_value = peek().text != ";";
  if (has_value && result.kind == DataType::Kind::none)
    fail(keyword.where, "{}() needs '->' and a type before its '{{', to return a value", function_->name);
  if (has_value) {
    convert_to(expression(), result, fmt::format("what {}() returns", function_->name));
  } else if (result.kind != DataType::Kind::none) {
    fail(keyword.where, "this 'return' needs a value");
  }
}

Behaviors StatementParser::statement() {
  skip_attributes();
  const Token& start = peek();
  if (start.text == "{") return block();
  if (accept("if")) return if_statement();
  if (accept("switch")) return switch_statement(start);
  if (accept("loop") || accept("for") || accept("while")) return loop_statement(start);
  Behaviors behaviors;
  if (accept("return")) {
    return_statement(start);
    behaviors.returns = true;
  } else if (accept("break") || accept("continue")) {
    if (breakable_depth_ == 0) fail(start.where, "this '{}' is in no loop", start.text);
    behaviors.breaks = start.text == "break";
    behaviors.falls_through = accept("if");
    if (behaviors.falls_through) condition();
  } else {
    if (start.text != ";") simple_statement();
    behaviors.falls_through = true;
  }
  end_statement();
  return behaviors;
}

}  // namespace mote::typing
