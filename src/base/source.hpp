// Source files, locations in them, and diagnostics that point at those locations.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/failure.hpp"

namespace mote {

inline bool starts_character(char utf8_byte) { return (static_cast<unsigned char>(utf8_byte) & 0xC0U) != 0x80U; }

struct Source {
  std::string name;
  std::string text;
};

struct Location {
  std::shared_ptr<const Source> source;
  std::uint32_t line = 1;
  std::uint32_t column = 1;  ///< In characters, not bytes.

  /// Moves past `text`.
  void advance(std::string_view text);
};

/// Maps a string's bytes to the source: those from `offset` on are contiguous from `where`. A quoted string has one
/// anchor for its start, and another after each escape.
struct Anchor {
  std::size_t offset = 0;
  Location where;
};

/// The start of a file, with any byte-order mark removed and CRLF turned to LF. Fails if the file is past the size
/// limit.
Location open_source(std::string name, std::string_view text);

Diagnostic diagnose(const Location& where, std::string message);

[[noreturn]] void vfail(const Location& where, fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(const Location& where, fmt::format_string<Args...> format, Args&&... args) {
  vfail(where, format.get(), fmt::make_format_args(args...));
}

/// Runs `work`, and reports any failure at `where`.
template <class Work>
auto with_location(const Location& where, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Failure& failure) {
    fail(where, "{}", failure.what());
  }
}

/// Damerau-Levenshtein distance (optimal string alignment), ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// The end of a message about an unknown `name`: the nearest known name by edit distance, or else all of them.
std::string suggestion(std::string_view name, std::span<const std::string> known);

}  // namespace mote
