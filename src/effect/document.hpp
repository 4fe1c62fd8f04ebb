// A TOML document as a plain tree that keeps its key order and source locations.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace mote {

struct Node {
  enum class Kind : std::uint8_t { number, boolean, string, array, table, date };

  Kind kind = Kind::table;
  Location where;
  double number = 0;  ///< Also a boolean, as 0 or 1.
  std::string text;
  std::vector<Anchor> anchors;  ///< For a string: maps its offsets to source locations.
  std::vector<Node> children;   ///< An array's elements or a table's entries, in file order.
  std::string key;              ///< If this is a table's entry.
  Location key_where;

  [[nodiscard]] const Node* find(std::string_view name) const;

  /// These fail on the wrong type or range, and say what was found instead.
  [[nodiscard]] const Node& expect(Kind wanted) const;
  [[nodiscard]] const std::string& as_string() const { return expect(Kind::string).text; }
  [[nodiscard]] bool as_boolean() const { return expect(Kind::boolean).number != 0; }
  [[nodiscard]] double as_number(double least, double most) const;
  [[nodiscard]] std::uint32_t as_integer(std::uint32_t least, std::uint32_t most) const;
};

/// "a number", "a table" and so on.
std::string_view describe(Node::Kind kind);

/// `text` has the same lines and columns as the file at `start`, though it need not be all of it.
Node parse_document(std::string_view text, const Location& start);

}  // namespace mote
