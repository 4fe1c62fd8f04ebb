// The WGSL lexer. Users' code is tokenized so that it can be checked, renamed and mapped back to its source location.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace mote {

struct Token {
  enum class Kind : std::uint8_t { name, number, symbol, end };

  Kind kind = Kind::end;
  std::string text;
  std::string lead;  ///< Leading whitespace and comments.
  Location where;
};

/// Ends with a token of kind `end`. Rejects the constructs that wgsl_limits.hpp lists.
std::vector<Token> tokenize(std::string_view wgsl, std::span<const Anchor> anchors);

/// For the engine's own WGSL: skips the hazard checks.
std::vector<Token> tokenize_trusted(std::string_view wgsl, std::span<const Anchor> anchors);

/// These classify binary operators.
bool is_logical(std::string_view op);
bool is_comparison(std::string_view op);

/// Whether `tokens[at]` follows a dot.
bool is_member(std::span<const Token> tokens, std::size_t at);

/// A letter, then letters, digits and underscores.
bool is_simple_identifier(std::string_view name);

/// The identifier of a param or attribute in generated code. WGSL's reserved words, such as `target`, get a suffix.
std::string escape_reserved(std::string_view name);

/// Splits `text` at spaces.
std::vector<std::string> split_words(std::string_view text);

}  // namespace mote
