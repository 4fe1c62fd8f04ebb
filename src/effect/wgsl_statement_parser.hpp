// Parses and type-checks WGSL statements, with their block scopes and control flow.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "effect/wgsl_parser.hpp"

namespace mote::typing {

using Symbols = std::map<std::string, Symbol>;

struct FunctionDeclaration {
  std::string name;
  Signature signature;
  std::size_t body = 0;  ///< The position of its opening brace.
};

/// The ways in which control can leave a statement, as in the behavior analysis of the WGSL specification.
struct Behaviors {
  bool falls_through = false;
  bool breaks = false;
  bool returns = false;

  void add(const Behaviors& other) {
    falls_through |= other.falls_through;
    breaks |= other.breaks;
    returns |= other.returns;
  }
};

class StatementParser : public ExpressionParser {
public:
  /// `outer` holds the scopes that enclose the module, innermost last.
  StatementParser(std::span<const Token> tokens, std::vector<const Symbols*> outer)
      : ExpressionParser(tokens), outer_(std::move(outer)) {}

protected:
  [[nodiscard]] const Symbol* find(const std::string& name) const override;
  [[nodiscard]] const std::deque<Symbols>& scopes() const { return scopes_; }
  Symbols& module_scope() { return scopes_.front(); }

  void check_body(const FunctionDeclaration& function);

  /// A declaration, assignment or call without its semicolon, as in the header of a `for`.
  void simple_statement();
  void end_statement();

  /// Skips the address space of a `var`, if there is one.
  const Token& declared_name();
  void skip_brackets(std::string_view open, std::string_view close);
  void skip_attributes();

private:
  void variable_declaration(const std::string& keyword);
  void assignment(const Token& start, const Operand& target);
  void condition();
  Behaviors block();
  Behaviors if_statement();
  Behaviors switch_statement(const Token& keyword);
  Behaviors loop_statement(const Token& keyword);
  void return_statement(const Token& keyword);
  Behaviors statement();

  std::vector<const Symbols*> outer_;
  std::deque<Symbols> scopes_{1};
  const FunctionDeclaration* function_ = nullptr;
  int breakable_depth_ = 0;  ///< The loops and switches around the current statement.
};

}  // namespace mote::typing
