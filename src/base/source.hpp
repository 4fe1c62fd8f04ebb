// Users' files, places in them, and messages that point at those places.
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

/// Where the bytes of a text were written: those from `offset` on follow each other from `where`. A quoted string has
/// one for its start, and another after each escape.
struct Anchor {
  std::size_t offset = 0;
  Location where;
};

/// The start of a file, less any byte-order mark and with plain line ends. Fails if the file is past the size limit.
Location open_source(std::string name, std::string_view text);

Diagnostic diagnose(const Location& where, std::string message);

template <class... Args>
[[noreturn]] void fail(const Location& where, fmt::format_string<Args...> format, Args&&... args) {
  throw Failure({diagnose(where, fmt::format(format, std::forward<Args>(args)...))});
}

/// Gives a failure that has no place of its own the place that asked for the work.
template <class Work>
auto with_location(const Location& where, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Failure& failure) {
    fail(where, "{}", failure.what());
  }
}

/// The end of a message about an unknown `name`: the known name that is near it, or else all of them.
std::string suggestion(std::string_view name, std::span<const std::string> known);

}  // namespace mote
