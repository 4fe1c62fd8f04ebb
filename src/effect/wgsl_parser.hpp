// Parses and type-checks WGSL expressions. The shader compilers disagree about what is an error, and explain errors in
// their own terms, so this gives one verdict and one message on every platform.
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

/// The name, which no user can write or hide, of the symbol that has the members of a generated structure.
inline std::string generated_name(const std::string& structure) { return "generated " + structure; }

class ExpressionParser {
public:
  /// `tokens` ends with one of kind `end`.
  explicit ExpressionParser(std::span<const Token> tokens) : tokens_(tokens) {}
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  /// The tokens, with what makes the calls that have been parsed work alike on every GPU and compiler.
  [[nodiscard]] std::vector<Token> portable_tokens() const;

protected:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] std::size_t position() const { return at_; }
  void go_to(std::size_t position);
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  [[noreturn]] void expected(std::string_view what) const;

  Operand expression();

  /// With its prefixes and suffixes, but no binary operator.
  Operand operand();

  /// In parentheses. It can also give the position of the first one's last token.
  std::vector<Operand> arguments(std::size_t* end_of_first = nullptr);

  DataType type();

  /// What WGSL has in place of a name from another language, as the end of a message. Empty for any other name.
  static std::string foreign_name_advice(const std::string& name);

private:
  /// Null if the name is not declared. It may still be one of WGSL's own.
  [[nodiscard]] virtual const Symbol* find(const std::string& name) const = 0;

  /// For a name, just taken, that is neither. It may take more tokens.
  virtual Operand undeclared(const Token& name) = 0;

  [[nodiscard]] std::string_view next_text() const;
  Operand operation(int loosest, std::vector<const Token*>& signs);
  Operand primary();
  Operand named(const Token& name);
  Operand built_in(const Token& name);
  std::optional<DataType> type_named(const Token& name);
  DataType template_list(const Token& name, DataType open);
  void close_template();
  void check_not_template() const;
  void wrap(std::size_t first, std::size_t last, const std::string& before, std::string_view after);

  std::span<const Token> tokens_;
  std::size_t at_ = 0;
  std::size_t split_ = 0;  ///< Characters of the next token that have closed templates, as in `>>`.
  int unevaluated_ = 0;    ///< Above 0 where `&&` or `||` skips a constant.
  int template_depth_ = 0;
  std::map<std::size_t, std::string> insertions_;  ///< By the token that they go before.
};

}  // namespace mote::typing
