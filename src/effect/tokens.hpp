// Users' WGSL, cut into tokens so that it can be checked, renamed and traced back to its place.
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
  std::string lead;  ///< The spaces and comments before it.
  Location where;
};

/// Ends with a token of kind `end`. Refuses what hazards.hpp lists.
std::vector<Token> tokenize(std::string_view wgsl, std::span<const Anchor> anchors);

/// For the engine's own WGSL: it refuses none of those.
std::vector<Token> tokenize_trusted(std::string_view wgsl, std::span<const Anchor> anchors);

/// Of binary operators.
bool is_logical(std::string_view sign);
bool is_comparison(std::string_view sign);

/// Whether `tokens[at]` follows a dot.
bool is_member(std::span<const Token> tokens, std::size_t at);

/// A letter, then letters, digits and underscores.
bool is_plain_name(std::string_view name);

/// What a param or attribute is called in generated code. WGSL reserves words that users like, such as `target`.
std::string member_name(std::string_view name);

/// The blank-separated words of `text`.
std::vector<std::string> words_of(std::string_view text);

}  // namespace mote
