#include "effect/document.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

// Inline tables may span lines and end in a comma, as TOML 1.1 allows. The parser's assertions and assumptions are off
// because malformed files break some of them on the way to a proper error.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/impl/preprocessor.h>
#undef TOML_ASSERT_ASSUME
#define TOML_ASSERT_ASSUME(condition) static_assert(true)
#include <toml++/toml.h>

namespace mote {
namespace {

constexpr int max_nesting = 32;

std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const bool multiline = text.substr(at, 3) == triple;
  for (at += multiline ? 3 : 1; at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (multiline && text.substr(at, 3) == triple) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
      break;
    }
  }
  return at;
}

/// The parser recurses once for each bracket and each part of a dotted key, so depth is measured before it runs.
void check_nesting(std::string_view text, Location where) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') {
      at = end_of_string(text, at);
    } else if (c == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (c == '.') {
      ++dots;
    } else if (std::string_view("[]{}=,\n").find(c) != std::string_view::npos) {
      dots = 0;
      brackets += c == '[' || c == '{' ? 1 : 0;
      brackets -= brackets > 0 && (c == ']' || c == '}') ? 1 : 0;
    }
    if (brackets > max_nesting || dots > max_nesting) {
      where.advance(text.substr(0, at));
      fail(where, "this nests deeper than the limit of {} levels", max_nesting);
    }
  }
}

Location locate(const toml::source_region& region, const Location& start) {
  return {start.source, std::max(region.begin.line, 1U), std::max(region.begin.column, 1U)};
}

/// Finds the parser's lines and columns in the text.
class Index {
public:
  explicit Index(std::string_view text) : text_(text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (starts_character(text[at])) characters_.push_back(at);
      if (text[at] == '\n') lines_.push_back(characters_.size());
    }
  }

  [[nodiscard]] std::string_view from(const Location& where) const {
    return text_.substr(characters_.at(lines_.at(where.line - 1) + where.column - 1));
  }

private:
  std::string_view text_;
  std::vector<std::size_t> characters_;  ///< The first byte of each.
  std::vector<std::size_t> lines_{0};    ///< The first character of each.
};

/// Walks a string as it was written, `raw`, beside what it means.
std::vector<Anchor> anchor(std::string_view raw, std::string_view meant, Location where) {
  const auto skip = [&](std::size_t length) {
    where.advance(raw.substr(0, length));
    raw.remove_prefix(std::min(length, raw.size()));
  };
  const bool has_escapes = raw.starts_with('"');
  const bool multiline = raw.starts_with(R"(""")") || raw.starts_with("'''");
  skip(multiline ? 3 : 1);
  if (multiline && raw.starts_with('\n')) skip(1);
  std::vector<Anchor> anchors{{0, where}};
  for (std::size_t at = 0; has_escapes && at < meant.size() && raw.size() > 1;) {
    if (raw[0] != '\\') {
      skip(1);
      ++at;
      continue;
    }
    if (const std::size_t end = raw.find_first_not_of(" \t\n", 1); end > 1) {
      skip(end);
    } else {
      const std::size_t kind = std::string_view("xuU").find(raw[1]);
      skip(2 + (kind == std::string_view::npos ? 0 : std::size_t{2} << kind));
      while (++at < meant.size() && !starts_character(meant[at])) {
      }
    }
    anchors.push_back({at, where});
  }
  return anchors;
}

Node convert(const toml::node& from, const Location& start, const Index& index) {
  Node node{.kind = Node::Kind::date, .where = locate(from.source(), start)};
  if (const auto* table = from.as_table()) {
    node.kind = Node::Kind::table;
    for (const auto& [key, value] : *table) {
      Node& child = node.children.emplace_back(convert(value, start, index));
      child.key = key.str();
      child.key_where = locate(key.source(), start);
    }
    std::ranges::sort(node.children, {}, [](const Node& n) { return std::tie(n.key_where.line, n.key_where.column); });
  } else if (const auto* array = from.as_array()) {
    node.kind = Node::Kind::array;
    for (const toml::node& element : *array) node.children.push_back(convert(element, start, index));
  } else if (const auto* string = from.as_string()) {
    node.kind = Node::Kind::string;
    node.text = string->get();
    node.anchors = anchor(index.from(node.where), node.text, node.where);
  } else if (const auto* boolean = from.as_boolean()) {
    node.kind = Node::Kind::boolean;
    node.number = boolean->get() ? 1 : 0;
  } else if (from.is_number()) {
    node.kind = Node::Kind::number;
    node.number = from.is_integer() ? static_cast<double>(from.as_integer()->get()) : from.as_floating_point()->get();
  }
  return node;
}

}  // namespace

std::string_view describe(Node::Kind kind) {
  constexpr std::array names{"a number", "true or false", "a string", "a list", "a table", "a date or time"};
  return names.at(static_cast<std::size_t>(kind));
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

const Node& Node::expect(Kind wanted) const {
  if (kind != wanted) fail(where, "expected {}, but this is {}", describe(wanted), describe(kind));
  return *this;
}

double Node::as_number(double least, double most) const {
  if (std::isnan(expect(Kind::number).number) || number < least || number > most) {
    fail(where, "expected a number from {} to {}, not {}", least, most, number);
  }
  return number;
}

std::uint32_t Node::as_whole(std::uint32_t least, std::uint32_t most) const {
  if (expect(Kind::number).number != std::floor(number) || number < least || number > most) {
    fail(where, "expected a whole number from {} to {}, not {}", least, most, number);
  }
  return static_cast<std::uint32_t>(number);
}

Node parse_document(std::string_view text, const Location& start) {
  check_nesting(text, start);
  try {
    return convert(toml::parse(text), start, Index(text));
  } catch (const toml::parse_error& error) {
    fail(locate(error.source(), start), "{}", error.description());
  }
}

}  // namespace mote
