// Parses and type-checks WGSL expressions. Shader compilers disagree about what is an error and word their errors
// differently, so this gives the same result and message on every platform.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/tokens.hpp"
#include "effect/wgsl_functions.hpp"

namespace mote::typing {

/// What a name stands for: a value, a function, or a type.
struct Symbol {
  Operand value;
  std::optional<Signature> function;
  std::optional<DataType> type;
};

/// The symbol that holds the members of a generated structure. The space keeps users from naming or shadowing it.
inline std::string generated_name(const std::string& structure) { return "generated " + structure; }

class ExpressionParser {
public:
  /// `tokens` ends with one of kind `end`.
  explicit ExpressionParser(std::span<const Token> tokens) : tokens_(tokens) {}
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  /// The tokens, plus the workarounds that make the parsed calls behave the same on every GPU and compiler.
  [[nodiscard]] std::vector<Token> portable_tokens() const;

protected:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] const Token& previous() const { return tokens_[position_ - 1]; }
  [[nodiscard]] std::size_t position() const { return position_; }
  void seek(std::size_t position);
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  [[noreturn]] void expected(std::string_view what) const;

  Operand expression();

  /// A primary expression with its prefix operators, indices and member accesses.
  Operand unary_expression();

  /// A parenthesised argument list. `end_of_first` receives the position of the first argument's last token.
  std::vector<Operand> arguments(std::size_t* end_of_first = nullptr);

  DataType type();

  /// A message suffix with the WGSL equivalent of a name from another language. Empty for any other name.
  static std::string foreign_name_hint(const std::string& name);

  /// Null if the name is not declared. It may still be a WGSL built-in.
  [[nodiscard]] virtual const Symbol* find(const std::string& name) const = 0;

  /// Whether run-time inputs have values. Every operand is then folded, and no shader compiler sees the result.
  [[nodiscard]] virtual bool evaluates_inputs() const { return false; }

private:
  /// Called after consuming a name that is neither declared nor built in. It may consume more tokens.
  virtual Operand undeclared(const Token& name) = 0;

  [[nodiscard]] std::string_view next_text() const;
  /// Precedence climbing. `operators` collects those seen so far in the expression.
  Operand binary_expression(int min_precedence, std::vector<const Token*>& operators);
  Operand primary_expression();
  Operand identifier_expression(const Token& name);
  Operand built_in_call(const Token& name);
  std::optional<DataType> resolve_type(const Token& name);
  DataType template_list(const Token& name, DataType base);
  void close_template();
  void check_not_template() const;
  void wrap(std::size_t first, std::size_t last, const std::string& before, std::string_view after);

  std::span<const Token> tokens_;
  std::size_t position_ = 0;
  std::size_t token_offset_ = 0;  ///< Characters of the next token already consumed as closing brackets, as in `>>`.
  int short_circuit_depth_ = 0;   ///< Above 0 in an operand that a constant `&&` or `||` skips.
  int template_depth_ = 0;
  std::map<std::size_t, std::string> insertions_;  ///< Keyed by the index of the token that they precede.
};

}  // namespace mote::typing
