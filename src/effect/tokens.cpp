#include "effect/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "effect/wgsl_limits.hpp"

namespace mote {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_identifier_char(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }

std::size_t block_comment_length(std::string_view text, const Location& where) {
  int depth = 0;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair != "/*" && pair != "*/") continue;
    depth += pair == "/*" ? 1 : -1;
    if (depth == 0) return at + 2;
    ++at;
  }
  fail(where, "this comment never ends");
}

std::size_t trivia_length(std::string_view text, const Location& where) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\n\v\f\r"), text.size());
  if (text.starts_with("/*")) return block_comment_length(text, where);
  return std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size());
}

std::size_t number_length(std::string_view text) {
  const std::string_view exponents = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    const bool is_exponent_sign =
        (text[at] == '+' || text[at] == '-') && exponents.find(text[at - 1]) != std::string_view::npos;
    if (!is_exponent_sign && text[at] != '.' && !is_identifier_char(text[at])) break;
  }
  return at;
}

void read_token(std::string_view text, Token& token) {
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
    token.kind = Token::Kind::number;
    token.text = text.substr(0, number_length(text));
  } else if (is_identifier_char(text[0])) {
    token.kind = Token::Kind::name;
    token.text = std::string(text.begin(), std::ranges::find_if_not(text, is_identifier_char));
  } else if (std::string_view("()[]{}<>=!&|^~+-*/%.,:;@").find(text[0]) != std::string_view::npos) {
    constexpr std::array<std::string_view, 9> two_char_operators{"&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "->"};
    token.kind = Token::Kind::symbol;
    token.text = text.substr(0, std::ranges::count(two_char_operators, text.substr(0, 2)) > 0 ? 2 : 1);
  } else {
    fail(token.where, "'{}' has no meaning in WGSL{}", text[0],
         text[0] == '?' ? "; write select(if_false, if_true, condition)" : "");
  }
}

}  // namespace

std::vector<Token> tokenize_trusted(std::string_view wgsl, std::span<const Anchor> anchors) {
  std::vector<Token> tokens;
  Location start;
  std::size_t offset = 0;
  const auto consume = [&](std::size_t length) {
    const std::string_view consumed = wgsl.substr(0, length);
    std::size_t unanchored = 0;
    for (; !anchors.empty() && anchors[0].offset <= offset + length; anchors = anchors.subspan(1)) {
      start = anchors[0].where;
      unanchored = anchors[0].offset - offset;
    }
    start.advance(consumed.substr(unanchored));
    offset += length;
    wgsl.remove_prefix(length);
    return consumed;
  };
  consume(0);
  do {
    Token& token = tokens.emplace_back();
    while (const std::size_t trivia = trivia_length(wgsl, start)) token.lead += consume(trivia);
    token.where = start;
    if (!wgsl.empty()) read_token(wgsl, token);
    consume(token.text.size());
  } while (tokens.back().kind != Token::Kind::end);
  return tokens;
}

std::vector<Token> tokenize(std::string_view wgsl, std::span<const Anchor> anchors) {
  std::vector<Token> tokens = tokenize_trusted(wgsl, anchors);
  check_wgsl_limits(tokens);
  return tokens;
}

bool is_logical(std::string_view op) { return op == "&&" || op == "||"; }

bool is_comparison(std::string_view op) {
  return op != "<<" && op != ">>" && op.find_first_of("<>=") != std::string_view::npos;
}

bool is_member(std::span<const Token> tokens, std::size_t at) { return at > 0 && tokens[at - 1].text == "."; }

bool is_simple_identifier(std::string_view name) {
  const auto plain = [](unsigned char c) { return c < 0x80 && is_identifier_char(c); };
  return !name.empty() && name[0] != '_' && !is_digit(name[0]) && std::ranges::all_of(name, plain);
}

std::string escape_reserved(std::string_view name) {
  static const std::vector<std::string> reserved = split_words(
      "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
      "let loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm "
      "asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield "
      "coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate "
      "debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
      "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline "
      "instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new "
      "nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package "
      "packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
      "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static "
      "static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef "
      "typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with "
      "writeonly yield f16 f32 f64 i32 i64 u32 u64");
  return std::string(name) + (std::ranges::count(reserved, name) > 0 ? "_" : "");
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(' ', at), text.size());
    words.emplace_back(text.substr(at, end - at));
    at = end + 1;
  }
  return words;
}

}  // namespace mote
