// A tokenizer for line-based text formats, tolerant of any platform's line endings and of a byte order mark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/failure.hpp"

namespace mote {

/// A `#` starts a comment, and a backslash at a line's end joins the next line to it.
class WordScanner {
public:
  enum class Separators : std::uint8_t { blanks, blanks_and_commas };

  /// Fails on binary or UTF-16 data. `text` must outlive the scanner.
  WordScanner(std::string_view text, Separators separators);

  /// Empty at the line's end.
  std::string_view word();

  /// Skips the rest of the line, ignoring a trailing backslash: names and Windows paths may end in one. False at the
  /// end of the text.
  bool next_line();

  /// Fails unless the word is a finite number.
  [[nodiscard]] float number(std::string_view word) const;

  /// Also limits the magnitude, so that products of coordinates cannot overflow.
  [[nodiscard]] float coordinate(std::string_view word) const;

  [[nodiscard]] std::size_t line() const { return line_; }

  template <class... Args>
  [[noreturn]] void fail_at_line(fmt::format_string<Args...> format, Args&&... args) const {
    fail("line {}: {}", line_, fmt::format(format, std::forward<Args>(args)...));
  }

private:
  [[nodiscard]] bool is_separator(char c) const;
  [[nodiscard]] bool is_continuation(std::size_t at) const;

  std::string_view rest_;
  Separators separators_;
  std::size_t line_ = 1;
};

std::optional<std::int64_t> parse_integer(std::string_view word);

/// Of a word that is known to be a number.
double parse_double(std::string_view word);

/// Truncated and made printable, for an error message.
std::string printable_excerpt(std::string_view word);

}  // namespace mote
