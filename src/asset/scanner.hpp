// The words and numbers of line-based text formats, whatever tool and system saved them.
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

  /// Fails if it is not text. Refers to `text`.
  WordScanner(std::string_view text, Separators separators);

  /// Empty at the line's end.
  std::string_view word();

  /// Passes over what is left of the line, backslash and all: names and Windows paths may end in one. False at the
  /// text's end.
  bool next_line();

  /// Fails unless the word is a finite number.
  [[nodiscard]] float number(std::string_view word) const;

  /// A number small enough to be multiplied by others.
  [[nodiscard]] float coordinate(std::string_view word) const;

  [[nodiscard]] std::size_t line() const { return line_; }

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    fail("line {}: {}", line_, fmt::format(format, std::forward<Args>(args)...));
  }

private:
  [[nodiscard]] bool is_separator(char c) const;
  [[nodiscard]] bool is_continuation(std::size_t at) const;

  std::string_view rest_;
  Separators separators_;
  std::size_t line_ = 1;
};

std::optional<std::int64_t> whole_number(std::string_view word);

/// Short and printable, for a message.
std::string excerpt_of(std::string_view word);

}  // namespace mote
