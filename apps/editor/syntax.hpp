// A TOML text as a tree that knows where each thing is written, so that it can be edited in place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editor {

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// Keys, and positions in lists as decimal numbers.
using Path = std::vector<std::string>;

Path operator/(Path path, std::string key);
Path operator/(Path path, std::size_t index);

struct Item {
  enum class Kind : std::uint8_t { number, boolean, string, date, list, table };

  enum class Style : std::uint8_t {
    value,     ///< It stands after `=`, or in a list that does.
    section,   ///< A table with a header of its own, or the root.
    dotted,    ///< A table that only dotted keys name.
    sections,  ///< A table or list that only the headers below it name.
  };

  Kind kind = Kind::table;
  Style style = Style::section;
  std::string key;
  double number = 0;  ///< Also a boolean.
  std::string text;
  std::vector<Item> children;

  /// A value: itself. A section: from its header to the end of its last key's line.
  Span span;

  /// A value: with its key. A dotted table: the last entry that names it. Otherwise: the first header that does.
  Span entry;

  std::string written_key;  ///< Unless it is a value: the key as it is written there, up to its own part.
  bool enclosed = false;    ///< Its entry stands between brackets or braces, and not on a line of its own.

  [[nodiscard]] const Item* child(std::string_view name) const;
  [[nodiscard]] const Item* find(const Path& path) const;
};

/// Empty if the text is not TOML.
std::optional<Item> parse(std::string_view text);

/// The end of the line that `at` is on, after its line break.
std::size_t line_end(std::string_view text, std::size_t at);

}  // namespace mote::editor
