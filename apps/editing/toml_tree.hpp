// A TOML syntax tree with source spans, so that the text can be edited in place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editor {

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// Keys, and list indices as decimal numbers.
using Path = std::vector<std::string>;

Path operator/(Path path, std::string key);
Path operator/(Path path, std::size_t index);

struct TomlNode {
  enum class Kind : std::uint8_t { number, boolean, string, date, list, table };

  enum class Style : std::uint8_t {
    value,     ///< Inline: after `=`, or inside an inline array.
    section,   ///< A table with a header of its own, or the root.
    dotted,    ///< A table defined only by dotted keys.
    sections,  ///< A table or list defined only by its children's headers.
  };

  Kind kind = Kind::table;
  Style style = Style::section;
  std::string key;
  double number = 0;  ///< Also a boolean.
  std::string text;
  std::vector<TomlNode> children;

  /// For a value, its text. For a section, from its header to the end of its last key's line.
  Span span;

  /// For a value, its key and text. For a dotted table, the last entry that names it. Otherwise the first header that
  /// does.
  Span entry;

  std::vector<Span> key_spans;  ///< Each place where its own key is written.
  std::string written_key;      ///< Except for values: the dotted key as written in `entry`, up to this node's part.
  bool is_inline = false;       ///< Its entry is inside an inline array or table.

  [[nodiscard]] const TomlNode* child(std::string_view name) const;
  [[nodiscard]] const TomlNode* find(const Path& path) const;

  /// Empty if nothing is there.
  [[nodiscard]] std::span<const TomlNode> children_at(const Path& path) const {
    const TomlNode* node = find(path);
    return node != nullptr ? std::span(node->children) : std::span<const TomlNode>();
  }

  [[nodiscard]] bool is_true_at(const Path& path) const {
    const TomlNode* node = find(path);
    return node != nullptr && node->number != 0;
  }
};

/// Empty if the text is not TOML.
std::optional<TomlNode> parse(std::string_view text);

/// For text that is still being typed: whatever structure it shows. The result is for reading, and not for edits.
TomlNode parse_unfinished(std::string_view text);

/// The end of the line that `at` is on, after its line break.
std::size_t line_end(std::string_view text, std::size_t at);

}  // namespace mote::editor
