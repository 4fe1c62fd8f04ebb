#include "effect/wgsl_limits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "effect/wgsl_operators.hpp"

namespace mote {
namespace {

constexpr std::size_t max_depth = 24;
constexpr std::size_t max_statement_tokens = 1000;
constexpr std::size_t max_else_branches = 100;
constexpr double max_array_elements = 1024;

void check_brackets(std::span<const Token> tokens) {
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  std::vector<const Token*> open;
  for (const Token& token : tokens.first(tokens.size() - 1)) {
    if (openers.find(token.text[0]) != std::string_view::npos) open.push_back(&token);
    if (open.size() > max_depth) fail(token.where, "this nests deeper than the limit of {} levels", max_depth);
    const std::size_t kind = closers.find(token.text[0]);
    if (kind == std::string_view::npos) continue;
    const auto matches = [&](const Token* opener) { return opener->text[0] == openers[kind]; };
    if (std::ranges::none_of(open, matches)) fail(token.where, "this '{}' closes nothing", token.text);
    if (!matches(open.back())) break;
    open.pop_back();
  }
  if (!open.empty()) fail(open.back()->where, "this '{}' is never closed", open.back()->text);
}

/// A shader compiler recurses on these chains as it does on brackets, and could overflow its stack.
void check_chains(std::span<const Token> tokens) {
  std::size_t statement = 0;
  std::size_t prefixes = 0;
  std::size_t branches = 0;
  for (const Token& token : tokens.first(tokens.size() - 1)) {
    const char c = token.text[0];
    statement = c == ';' || c == '{' || c == '}' ? 0 : statement + 1;
    prefixes = std::string_view("-!~*&").find(c) != std::string_view::npos ? prefixes + 1 : 0;
    branches = token.text == "fn" ? 0 : branches + (token.text == "else" ? 1 : 0);
    if (prefixes > max_depth) fail(token.where, "this nests deeper than the limit of {} levels", max_depth);
    if (statement > max_statement_tokens) {
      fail(token.where, "an expression is limited to {} names, numbers and signs", max_statement_tokens);
    }
    if (branches > max_else_branches) fail(token.where, "a function is limited to {} 'else's", max_else_branches);
  }
}

/// wgpu-native aborts when a function is passed the address of a member or an element, so only `&name` is allowed.
void check_pointers(std::span<const Token> tokens) {
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (tokens[at].text != "&" || tokens[at + 1].text == "=") continue;
    const Token* before = at > 0 ? &tokens[at - 1] : nullptr;
    if (before != nullptr && (before->kind != Token::Kind::symbol || before->text == ")" || before->text == "]"))
      continue;
    if (tokens[at + 1].kind != Token::Kind::name || tokens[at + 2].text == "." || tokens[at + 2].text == "[") {
      fail(tokens[at].where,
           "a pointer to a member or an element is not supported; pass the value and return the new one");
    }
  }
}

/// Infinite for anything but a number, so that it is past every limit.
double number_in(const Token& token) {
  return token.kind == Token::Kind::number ? typing::literal_value(token) : HUGE_VAL;
}

/// The values of declarations of the form `const NAME = 3;`.
std::map<std::string, double> literal_constants(std::span<const Token> tokens) {
  std::map<std::string, double> numbers;
  const Token* name = nullptr;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (tokens[at].text == "const") name = &tokens[at + 1];
    if (tokens[at].text != "=" || name == nullptr) continue;
    double& largest = numbers[std::exchange(name, nullptr)->text];
    largest = std::max(largest, tokens[at + 2].text == ";" ? number_in(tokens[at + 1]) : HUGE_VAL);
  }
  return numbers;
}

/// A shader compiler unrolls the zero initialisation of an array, element by element.
void check_arrays(std::span<const Token> tokens) {
  const std::map<std::string, double> numbers = literal_constants(tokens);
  for (std::size_t start = 0; start + 1 < tokens.size(); ++start) {
    if (tokens[start].text != "array" || tokens[start + 1].text != "<") continue;
    double elements = 1;
    std::ptrdiff_t depth = 1;
    for (std::size_t at = start + 2; depth > 0 && at + 2 < tokens.size() && tokens[at].text != ";"; ++at) {
      depth += std::ranges::count(tokens[at].text, '<') - std::ranges::count(tokens[at].text, '>');
      if (tokens[at].text != "," || tokens[at + 1].text.starts_with('>')) continue;
      const Token& length = tokens[at + 1];
      const auto named = numbers.find(length.text);
      const bool is_single_token = tokens[at + 2].text.starts_with('>') || tokens[at + 2].text == ",";
      elements *= named != numbers.end() ? named->second : number_in(length);
      if (!is_single_token || elements < 1 || elements > max_array_elements) {
        fail(length.where, "an array's length must be a plain number, or a const that is one, and is limited to {}",
             max_array_elements);
      }
    }
  }
}

}  // namespace

void check_wgsl_limits(std::span<const Token> tokens) {
  check_brackets(tokens);
  check_chains(tokens);
  check_pointers(tokens);
  check_arrays(tokens);
}

}  // namespace mote
