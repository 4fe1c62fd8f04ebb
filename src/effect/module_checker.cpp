#include "effect/module_checker.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>

#include "base/shaders.hpp"
#include "effect/fields.hpp"
#include "effect/solvers.hpp"
#include "effect/wgsl_operators.hpp"
#include "effect/wgsl_parser.hpp"

namespace mote {
namespace typing {
namespace {

using Symbols = std::map<std::string, Symbol>;

/// The ways in which control can leave a statement, as in the behavior analysis of the WGSL specification.
struct Exits {
  bool falls_through = false;
  bool breaks = false;
  bool returns = false;

  void add(const Exits& other) {
    falls_through |= other.falls_through;
    breaks |= other.breaks;
    returns |= other.returns;
  }
};

class ModuleParser : public ExpressionParser {
public:
  /// `outer` is searched from the back.
  ModuleParser(std::span<const Token> tokens, std::vector<const Symbols*> outer, bool is_users)
      : ExpressionParser(tokens), tokens_(tokens), outer_(std::move(outer)), is_users_(is_users) {}

  /// Reads all but the functions' bodies.
  Symbols read_declarations() {
    std::vector<Declaration> waiting = list_declarations();
    // They may come in any order. What is left after these rounds, as a cycle is, stays of unknown type.
    constexpr int rounds = 32;
    for (int round = 0; round < rounds; ++round) {
      std::erase_if(waiting, [&](const Declaration& declaration) {
        if (!is_ready(declaration)) return false;
        go_to(declaration.first);
        read_global();
        unread_.erase(declaration.name);
        return true;
      });
    }
    return scopes_.front();
  }

  void check_bodies() {
    for (const Function& function : functions_) {
      function_ = &function;
      Symbols& parameters = scopes_.emplace_back();
      for (const Member& parameter : function.signature.parameters) parameters[parameter.name] = {{parameter.type}};
      go_to(function.body);
      const DataType& result = function.signature.result;
      if (block().falls_through && result.kind != DataType::Kind::none) {
        fail(tokens_[position() - 1].where, "{}() can reach its end here without a 'return'{}", function.name,
             result.is_unknown() ? "" : ", but must give " + type_name(result));
      }
      scopes_.pop_back();
    }
  }

private:
  struct Declaration {
    std::string name;
    std::size_t first = 0;
    std::size_t end = 0;  ///< Of a function: where its body begins.
  };

  struct Function {
    std::string name;
    Signature signature;
    std::size_t body = 0;
  };

  [[nodiscard]] const Symbol* find(const std::string& name) const override {
    for (const Symbols& scope : scopes_ | std::views::reverse) {
      if (const auto found = scope.find(name); found != scope.end()) return &found->second;
    }
    for (const Symbols* scope : outer_ | std::views::reverse) {
      if (const auto found = scope->find(name); found != scope->end()) return &found->second;
    }
    return nullptr;
  }

  /// The name may be one that is generated, so it is refused only if it is plainly a mistake.
  Operand undeclared(const Token& name) override {
    if (const std::string advice = is_users_ ? advice_for(name.text) : ""; !advice.empty())
      fail(name.where, "unknown {} '{}'{}", peek().text == "(" ? "function" : "name", name.text, advice);
    if (peek().text != "(") return {.where = name.where, .is_constant = true};
    arguments();
    return {.where = name.where};
  }

  [[nodiscard]] std::string advice_for(const std::string& name) const {
    if (std::string advice = foreign_name_advice(name); !advice.empty()) return advice;
    const auto has_member = [&](const char* structure) {
      const Symbol* symbol = find(generated_name(structure));
      return symbol != nullptr && symbol->type && std::ranges::count(*symbol->type->members, name, &Member::name) > 0;
    };
    if (has_member("Particle")) return fmt::format("; did you mean the particle's, as in 'p.{}'?", name);
    if (has_member("Params")) return fmt::format("; did you mean 'params.{}'?", name);
    if (std::ranges::binary_search(built_in_names(), name)) return {};
    std::vector<std::string> known = peek().text == "(" ? built_in_names() : words_of("time params viewport pointer");
    for (const Symbols& scope : scopes_) std::ranges::copy(std::views::keys(scope), std::back_inserter(known));
    // The engine's constants are in capitals, and short names are all near each other.
    const bool may_be_generated = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    const std::string advice = name.size() < 4 || may_be_generated ? "" : suggestion(name, known);
    return advice.ends_with('?') ? advice : "";
  }

  void skip_brackets(std::string_view open, std::string_view close) {
    for (int depth = 0; peek().kind != Token::Kind::end;) {
      const std::string& text = take().text;
      depth += (text == open ? 1 : 0) - (text == close ? 1 : 0);
      if (depth == 0) return;
    }
  }

  void skip_attributes() {
    while (accept("@")) {
      take();
      if (peek().text == "(") skip_brackets("(", ")");
    }
  }

  /// Also the address space of a `var`.
  const Token& declared_name() {
    if (peek().text == "<") skip_brackets("<", ">");
    if (peek().kind != Token::Kind::name) expected("a name");
    return take();
  }

  std::vector<Declaration> list_declarations() {
    static const auto keywords = words_of("fn const struct alias var const_assert");
    std::vector<Declaration> declarations;
    for (skip_attributes(); peek().kind != Token::Kind::end; skip_attributes()) {
      if (accept(";")) continue;
      if (std::ranges::count(keywords, peek().text) == 0) expected("'fn', 'const', 'struct' or 'alias'");
      Declaration& declaration = declarations.emplace_back(Declaration{.first = position()});
      if (take().text != "const_assert") {
        declaration.name = declared_name().text;
        scopes_.front()[declaration.name] = {{.is_constant = true}};
        unread_.insert(declaration.name);
      }
      while (peek().kind != Token::Kind::end && peek().text != ";" && peek().text != "{") take();
      const std::size_t body = position();
      skip_brackets("{", "}");
      declaration.end = tokens_[declaration.first].text == "fn" ? body : position();
    }
    return declarations;
  }

  [[nodiscard]] bool is_ready(const Declaration& declaration) const {
    for (std::size_t at = declaration.first; at < declaration.end; ++at) {
      const std::string& text = tokens_[at].text;
      if (text != declaration.name && unread_.contains(text) && !is_member(tokens_, at) && tokens_[at + 1].text != ":")
        return false;
    }
    return true;
  }

  std::vector<Member> members_until(std::string_view close) {
    std::vector<Member> members;
    while (!accept(close)) {
      skip_attributes();
      const Token& name = declared_name();
      expect(":");
      members.push_back({name.text, type()});
      if (peek().text != close) expect(",");
    }
    return members;
  }

  void read_global() {
    Symbols& globals = scopes_.front();
    if (accept("fn")) {
      Function function{.name = declared_name().text};
      expect("(");
      function.signature.parameters = members_until(")");
      if (accept("->")) {
        skip_attributes();
        function.signature.result = type();
      }
      function.body = position();
      globals[function.name] = {.function = function.signature};
      functions_.push_back(std::move(function));
    } else if (accept("struct")) {
      const std::string& name = declared_name().text;
      expect("{");
      globals[name] = {.type = structure_of(name, members_until("}"))};
    } else if (accept("alias")) {
      const std::string& name = declared_name().text;
      expect("=");
      globals[name] = {.type = type()};
    } else {
      simple_statement();
      end_statement();
    }
  }

  void end_statement() {
    if (accept(";")) return;
    const Token& last = tokens_[position() - 1];
    if (peek().where.line == last.where.line) expected("';'");
    Location end = last.where;
    end.advance(last.text);
    fail(end, "this statement needs a ';' at its end");
  }

  void variable(const std::string& keyword) {
    const Token& name = declared_name();
    const std::optional<DataType> given = accept(":") ? std::optional(type()) : std::nullopt;
    Operand value{.type = given.value_or(DataType{})};
    if (accept("=")) {
      value = expression();
      if (given) value = converted(value, *given, fmt::format("'{}'", name.text));
    } else if (keyword != "var" || !given) {
      expected("'=' and a value");
    }
    if (keyword == "const" && !value.is_constant && !value.type.is_unknown())
      fail(value.where, "this is not known until the effect runs, so '{}' needs 'let' and not 'const'", name.text);
    if (keyword != "const") value = {.type = concrete(value).type, .is_variable = keyword == "var"};
    if (scopes_.size() > 1 && scopes_.back().contains(name.text))
      fail(name.where, "'{}' is declared already in this block", name.text);
    scopes_.back()[name.text] = {value};
  }

  void assignment(const Token& start, const Operand& target) {
    const Token& sign = take();
    if (!target.is_variable && !target.type.is_unknown()) {
      fail(start.where, "only a 'var' can change; declare '{0}' with 'var', or copy it, as in 'var q = {0};'",
           start.text);
    }
    Operand value;
    if ((sign.text == "+" || sign.text == "-") && accept(sign.text)) {
      if (!target.type.is_unknown() && !is_integer(target.type.scalar))
        fail(sign.where, "'{0}{0}' is for whole numbers; write '{0}= 1'", sign.text);
      return;
    }
    if (sign.text != "=") expect("=");
    value = expression();
    if (sign.text != "=") value = binary(sign.text, sign.where, target, value);
    converted(value, target.type, "the value that is assigned here");
  }

  /// One without its semicolon, such as the head of a `for` has.
  void simple_statement() {
    static const auto signs = words_of("= + - * / % & | ^ << >>");
    const Token& start = peek();
    if (start.text == "let" || start.text == "var" || start.text == "const") {
      variable(take().text);
    } else if (accept("const_assert") || (accept("_") && accept("="))) {
      expression();
    } else if (start.kind == Token::Kind::name && peek(1).kind == Token::Kind::name) {
      fail(start.where, "WGSL declares a variable as 'var {0} = ...;', or as 'let {0} = ...;' if it never changes",
           peek(1).text);
    } else {
      const bool is_call = start.kind == Token::Kind::name && peek(1).text == "(";
      const Operand target = operand();
      if (std::ranges::count(signs, peek().text) > 0) {
        assignment(start, target);
      } else if (!is_call) {
        expected("'=' and a value");
      } else if (const Symbol* callee = find(start.text);
                 !target.type.is_unknown() && (callee == nullptr || !callee->function)) {
        fail(start.where, "{}() only gives a value, and nothing here uses it", start.text);
      }
    }
  }

  void condition() {
    const Operand value = expression();
    if (peek().text == "=") expected("an operator");
    converted(value, vector_of(Scalar::boolean), "a condition");
  }

  Exits block() {
    skip_attributes();
    expect("{");
    scopes_.emplace_back();
    Exits exits{.falls_through = true};
    while (!accept("}")) {
      // A loop's `continuing` is reached by `continue` too.
      const bool is_continuing = accept("continuing");
      const Exits next = is_continuing ? block() : statement();
      if (std::exchange(exits.falls_through, false) || is_continuing) exits.add(next);
    }
    scopes_.pop_back();
    return exits;
  }

  Exits if_statement() {
    Exits exits;
    do {
      condition();
      exits.add(block());
      if (!accept("else")) {
        exits.falls_through = true;
        return exits;
      }
    } while (accept("if"));
    exits.add(block());
    return exits;
  }

  Exits switch_statement(const Token& keyword) {
    expression();
    skip_attributes();
    expect("{");
    Exits exits;
    bool has_default = false;
    std::set<double> values;
    ++breakable_;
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
      exits.add(block());
    }
    --breakable_;
    if (!has_default) fail(keyword.where, "a 'switch' needs a 'default' case");
    return {.falls_through = exits.falls_through || exits.breaks, .returns = exits.returns};
  }

  Exits loop_statement(const Token& keyword) {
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
    ++breakable_;
    const Exits body = block();
    --breakable_;
    scopes_.pop_back();
    if (!has_condition && !body.breaks && !body.returns)
      fail(keyword.where, "this loop never ends; it needs a 'break'");
    return {.falls_through = has_condition || body.breaks, .returns = body.returns};
  }

  void return_statement(const Token& keyword) {
    const DataType& result = function_->signature.result;
    const bool gives_value = peek().text != ";";
    if (gives_value && result.kind == DataType::Kind::none)
      fail(keyword.where, "{}() needs '->' and a type before its '{{', to return a value", function_->name);
    if (gives_value) {
      converted(expression(), result, fmt::format("what {}() returns", function_->name));
    } else if (result.kind != DataType::Kind::none) {
      fail(keyword.where, "this 'return' needs a value");
    }
  }

  Exits statement() {
    skip_attributes();
    const Token& start = peek();
    if (start.text == "{") return block();
    if (accept("if")) return if_statement();
    if (accept("switch")) return switch_statement(start);
    if (accept("loop") || accept("for") || accept("while")) return loop_statement(start);
    Exits exits;
    if (accept("return")) {
      return_statement(start);
      exits.returns = true;
    } else if (accept("break") || accept("continue")) {
      if (breakable_ == 0) fail(start.where, "this '{}' is in no loop", start.text);
      exits.breaks = start.text == "break";
      exits.falls_through = accept("if");
      if (exits.falls_through) condition();
    } else {
      if (start.text != ";") simple_statement();
      exits.falls_through = true;
    }
    end_statement();
    return exits;
  }

  std::span<const Token> tokens_;
  std::vector<const Symbols*> outer_;
  bool is_users_;
  std::deque<Symbols> scopes_{1};
  std::set<std::string> unread_;
  std::vector<Function> functions_;
  const Function* function_ = nullptr;
  int breakable_ = 0;  ///< The loops and switches around this statement.
};

/// What the kernel that modules are compiled into declares.
const Symbols& engine_symbols() {
  static const Symbols symbols = [] {
    Symbols generated{{"STEPS_PER_SECOND", {{.type = vector_of(Scalar::f32), .is_constant = true}}}};
    for (const char* name : {"Particle", "Params", "Parent"})
      generated[name] = {.type = DataType{.kind = DataType::Kind::structure, .name = name}};
    Code imports;
    imports.import_file("sim/spatial_hash/empty_query.wgsl");
    for (const SolverInfo& solver : solver_infos()) imports.import_file(solver.file());
    const std::string wgsl = link_shader(imports, "sim/step.wgsl").text();
    const std::vector<Token> tokens = tokenize_trusted(wgsl, {});
    Symbols declared = ModuleParser(tokens, {&generated}, false).read_declarations();
    declared.merge(generated);
    return declared;
  }();
  return symbols;
}

/// The structures that are generated for an emitter.
Symbols generated_symbols(const Scope& scope) {
  const auto members_of = [](const std::vector<Variable>& variables, std::string_view prefix) {
    std::vector<Member> members;
    for (const Variable& variable : variables) {
      if (!variable.name.starts_with(prefix)) continue;
      const std::string name = variable.name.substr(prefix.size());
      members.push_back({name, attribute_type({name, variable.width})});
    }
    return members;
  };
  std::vector<Member> params;
  params.reserve(scope.params.size());
  for (const auto& [name, width] : scope.params) params.push_back({name, vector_of(Scalar::f32, width)});
  std::vector<Member> particle = members_of(scope.attributes, "");
  std::vector<Member> parent = members_of(scope.givens, "parent.");
  const auto own = std::ranges::find(particle, "id", &Member::name) + 1;
  if (parent.empty()) parent.assign(particle.begin(), own);
  particle.insert(own, {"alive", vector_of(Scalar::boolean)});
  return {{generated_name("Particle"), {.type = structure_of("Particle", particle)}},
          {generated_name("Params"), {.type = structure_of("Params", params)}},
          {generated_name("Parent"), {.type = structure_of("Parent", parent)}}};
}

}  // namespace
}  // namespace typing

std::vector<Token> check_module(std::span<const Token> tokens, const Scope& scope) {
  const typing::Symbols generated = typing::generated_symbols(scope);
  typing::ModuleParser parser(tokens, {&typing::engine_symbols(), &generated}, true);
  parser.read_declarations();
  parser.check_bodies();
  return parser.portable_tokens();
}

}  // namespace mote
