#include "formats/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace mote::app {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) { return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0); }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string excerpt(std::string_view text, std::size_t max_length) {
  std::string shown(text.substr(0, max_length));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text.size() > max_length ? shown + "..." : shown;
}

std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_space(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::size_t line_number(std::string_view text, const char* at) {
  std::size_t number = 0;
  for (; !text.empty() && text.data() <= at; ++number) take_line(text);
  return std::max<std::size_t>(number, 1);
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  double value = 0;
  const char* const end = std::to_address(word.end());
  const auto [stop, error] = fast_float::from_chars(std::to_address(word.begin()), end, value);
  if (stop == end && error != std::errc::invalid_argument) return value;

  const std::string name = lower_case(word.substr(word.starts_with('-') ? 1 : 0, 8));
  if (name == "nan" || name == "inf" || name.starts_with("nan(") || name.starts_with("1.#"))
    return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

std::optional<std::uint64_t> to_count(std::string_view word) {
  std::uint64_t count = 0;
  const char* const end = std::to_address(word.end());
  const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, count);
  return stop == end && error == std::errc() ? std::optional(count) : std::nullopt;
}

}  // namespace mote::app
