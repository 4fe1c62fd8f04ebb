#include "asset/scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

constexpr float max_coordinate = 1e9F;

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// Returns `invalid_argument` unless the whole word parses.
template <class Number>
std::errc parse_word(std::string_view word, Number& number) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const char* const end = std::to_address(word.end());
  const auto [stop, error] = fast_float::from_chars(std::to_address(word.begin()), end, number);
  return stop == end ? error : std::errc::invalid_argument;
}

}  // namespace

WordScanner::WordScanner(std::string_view text, Separators separators) : rest_(text), separators_(separators) {
  if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF")) fail("it is UTF-16 text; save it as UTF-8");
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  // Some tools end the file with a NUL, or with the DOS end-of-file character.
  if (rest_.ends_with('\0') || rest_.ends_with('\x1A')) rest_.remove_suffix(1);
  if (rest_.find('\0') != std::string_view::npos) fail("it holds binary data, not text");
}

bool WordScanner::is_separator(char c) const {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || (c == ',' && separators_ == Separators::blanks_and_commas);
}

bool WordScanner::is_continuation(std::size_t at) const {
  if (rest_[at] != '\\') return false;
  const std::size_t next = rest_.find_first_not_of(" \t", at + 1);
  return next == std::string_view::npos || is_line_end(rest_[next]);
}

std::string_view WordScanner::word() {
  while (!rest_.empty()) {
    if (is_separator(rest_[0])) {
      rest_.remove_prefix(1);
    } else if (is_continuation(0)) {
      next_line();
    } else {
      break;
    }
  }
  std::size_t length = 0;
  for (; length < rest_.size(); ++length) {
    const char c = rest_[length];
    if (is_separator(c) || is_line_end(c) || c == '#' || is_continuation(length)) break;
  }
  const std::string_view found = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return found;
}

bool WordScanner::next_line() {
  rest_ = {std::ranges::find_if(rest_, is_line_end), rest_.end()};
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  if (rest_.empty()) return false;
  ++line_;
  return true;
}

float WordScanner::number(std::string_view word) const {
  if (word.empty()) fail_at_line("a number is missing");
  // Underflow gives zero, which is accepted. Overflow gives infinity.
  float value = 0;
  const std::errc error = parse_word(word, value);
  if (error == std::errc::invalid_argument) fail_at_line("'{}' is not a number", printable_excerpt(word));
  if (!std::isfinite(value))
    fail_at_line("'{}' is {}", printable_excerpt(word), error == std::errc() ? "not a finite number" : "too large");
  return value;
}

float WordScanner::coordinate(std::string_view word) const {
  const float value = number(word);
  if (std::abs(value) > max_coordinate)
    fail_at_line("'{}' is past the limit of 1e9 for a coordinate", printable_excerpt(word));
  return value;
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
  std::int64_t value = 0;
  if (word.empty() || parse_word(word, value) != std::errc()) return std::nullopt;
  return value;
}

double parse_double(std::string_view word) {
  double value = 0;
  return parse_word(word, value) == std::errc() ? value : 0;
}

std::string printable_excerpt(std::string_view word) {
  constexpr std::size_t max_length = 32;
  std::string shown(word.substr(0, max_length));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return word.size() > max_length ? shown + "..." : shown;
}

}  // namespace mote
