#include "editing/edits.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "base/failure.hpp"

namespace mote::editor {
namespace {

using Kind = TomlNode::Kind;
using Style = TomlNode::Style;
constexpr std::size_t none = std::string_view::npos;

TomlNode parse_or_fail(std::string_view text) {
  std::optional<TomlNode> root = parse(text);
  if (!root) fail("the text is not TOML, so it cannot be edited");
  return *std::move(root);
}

std::size_t line_start(std::string_view text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return start == 0 && at >= 3 && text.starts_with("\xEF\xBB\xBF") ? 3 : start;
}

/// The first non-blank character from `at` on, which is a line break if the line has no more.
char next_nonblank(std::string_view text, std::size_t at) {
  const std::size_t found = text.find_first_not_of(" \t\r", at);
  return found == none ? '\n' : text[found];
}

bool starts_line(std::string_view text, std::size_t at) {
  return text.find_first_not_of(" \t", line_start(text, at)) >= at;
}

std::string indent_at(std::string_view text, std::size_t at) {
  const std::size_t start = line_start(text, at);
  return std::string(text.substr(start, text.find_first_not_of(" \t", start) - start));
}

/// The start of the comment lines directly above `at`. The file's header comment is not included.
std::size_t comments_above(std::string_view text, std::size_t at) {
  const std::size_t top = line_start(text, std::min<std::size_t>(3, at));
  std::size_t start = line_start(text, at);
  while (start > top && next_nonblank(text, line_start(text, start - 1)) == '#') start = line_start(text, start - 1);
  return start <= top ? line_start(text, at) : start;
}

/// Replaces a span, converting the new text to the file's line endings.
void splice(std::string& text, Span span, std::string_view replacement) {
  const bool crlf = text.find("\r\n") != none;
  std::string written;
  for (const char c : replacement) {
    if (c == '\n' && crlf && !written.ends_with('\r')) written += '\r';
    written += c;
  }
  text.replace(span.begin, span.end - span.begin, written);
}

void insert_lines(std::string& text, std::size_t at, const std::string& lines) {
  splice(text, {at, at}, (at == line_start(text, at) ? "" : "\n") + lines);
}

std::string toml_key(const std::string& key) {
  const bool bare = !key.empty() && std::ranges::all_of(key, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  });
  return bare ? key : toml_string(key);
}

/// Inserts an entry next to another in the same inline array or table, on its own line if the other is.
void insert_beside(std::string& text, Span neighbour, bool after, const std::string& entry) {
  const char following = next_nonblank(text, neighbour.end);
  const std::size_t past_comma = following == ',' ? text.find(',', neighbour.end) + 1 : neighbour.end;
  const bool own_line =
      starts_line(text, neighbour.begin) && std::string_view("#\n").find(next_nonblank(text, past_comma)) != none;
  const std::size_t at = after ? neighbour.end : neighbour.begin;
  if (!own_line) {
    splice(text, {at, at}, after ? ", " + entry : entry + ", ");
    return;
  }
  const std::string line =
      fmt::format("{}{}{}\n", indent_at(text, neighbour.begin), entry, after && following != ',' ? "" : ",");
  insert_lines(text, after ? line_end(text, at) : comments_above(text, at), line);
  if (after && following != ',') splice(text, {at, at}, ",");
}

/// An offset at which a new section does not separate another from its keys.
std::size_t before_sections(std::string_view text, const TomlNode& root) {
  std::size_t first = text.size();
  for (const TomlNode& child : root.children) {
    if (child.style == Style::section || child.style == Style::sections) first = std::min(first, child.entry.begin);
  }
  return first == text.size() ? first : comments_above(text, first);
}

void add_entry(std::string& text, const TomlNode& root, const TomlNode& table, const std::string& entry) {
  if (table.style == Style::value && table.children.empty()) {
    splice(text, {table.span.begin + 1, table.span.begin + 1}, fmt::format(" {} ", entry));
  } else if (table.style == Style::value) {
    insert_beside(text, std::ranges::max(table.children, {}, [](const TomlNode& c) { return c.entry.end; }).entry, true,
                  entry);
  } else if (table.style == Style::dotted && table.is_inline) {
    insert_beside(text, table.entry, true, fmt::format("{}.{}", table.written_key, entry));
  } else if (table.style == Style::dotted) {
    insert_lines(text, line_end(text, table.entry.end),
                 fmt::format("{}{}.{}\n", indent_at(text, table.entry.begin), table.written_key, entry));
  } else if (table.style == Style::sections) {
    insert_lines(text, comments_above(text, table.entry.begin), fmt::format("[{}]\n{}\n\n", table.written_key, entry));
  } else if (table.span.begin == table.span.end) {
    insert_lines(text, before_sections(text, root), entry + "\n\n");
  } else {
    insert_lines(text, table.span.end, entry + "\n");
  }
}

/// Collects a node's sections, with the comments above them, and its entries outside those sections.
void collect_spans(std::string_view text, const TomlNode& node, bool in_section, std::vector<Span>& sections,
                   std::vector<const TomlNode*>& entries) {
  if (node.style == Style::value) {
    if (!in_section) entries.push_back(&node);
    return;
  }
  if (node.style == Style::section) sections.push_back({comments_above(text, node.span.begin), node.span.end});
  for (const TomlNode& child : node.children)
    collect_spans(text, child, in_section || node.style == Style::section, sections, entries);
}

std::vector<Span> sections_of(std::string_view text, const TomlNode& node) {
  std::vector<Span> sections;
  std::vector<const TomlNode*> entries;
  collect_spans(text, node, false, sections, entries);
  std::ranges::sort(sections, {}, &Span::begin);
  return sections;
}

/// An entry with its comma, and with its line if nothing else is on it.
Span extent_of(std::string_view text, const TomlNode& node) {
  Span span = node.entry;
  if (node.is_inline && next_nonblank(text, span.end) == ',') {
    span.end = text.find_first_not_of(" \t", text.find(',', span.end) + 1);
  } else if (node.is_inline && !starts_line(text, span.begin)) {
    const std::size_t before = text.find_last_not_of(" \t", span.begin - 1);
    span.begin = text[before] == ',' ? before : before + 1;
  }
  if (!starts_line(text, span.begin) || std::string_view("#\n").find(next_nonblank(text, span.end)) == none)
    return span;
  return {line_start(text, span.begin), line_end(text, span.end)};
}

void erase_section(std::string& text, Span span) {
  if (span.end < text.size() && next_nonblank(text, span.end) == '\n') span.end = line_end(text, span.end);
  splice(text, span, "");
}

/// Exchanges two spans, of which `first` ends before `second` begins.
void swap_spans(std::string& text, Span first, Span second) {
  const std::string earlier(first.in(text));
  const std::string later(second.in(text));
  splice(text, second, earlier);
  splice(text, first, later);
}

void swap_values(std::string& text, Span first, Span second) {
  const auto comment_after = [&](Span value) {
    const std::size_t begin = next_nonblank(text, value.end) == ',' ? text.find(',', value.end) + 1 : value.end;
    return Span{begin,
                next_nonblank(text, begin) == '#' ? std::min(text.find_first_of("\r\n", begin), text.size()) : begin};
  };
  const auto ends_line = [&](Span value) { return next_nonblank(text, comment_after(value).end) == '\n'; };
  if (!starts_line(text, first.begin) || !starts_line(text, second.begin) || !ends_line(first) || !ends_line(second)) {
    swap_spans(text, first, second);
    return;
  }
  // Each value moves with the comments above and after it; the commas stay where they are.
  const std::string original = text;
  const std::array<Span, 2> heads{
      {{comments_above(text, first.begin), first.end}, {comments_above(text, second.begin), second.end}}};
  const std::array tails{comment_after(first), comment_after(second)};
  for (const std::size_t i : {1U, 0U}) {
    splice(text, tails.at(i), tails.at(1 - i).in(original));
    splice(text, heads.at(i), heads.at(1 - i).in(original));
  }
}

void swap_sections(std::string& text, const std::vector<Span>& first, const std::vector<Span>& second) {
  const auto joined = [original = text](const std::vector<Span>& sections) {
    std::string all;
    for (const Span& section : sections) {
      all += fmt::format("{}{}{}", all.empty() ? "" : "\n", section.in(original),
                         section.in(original).ends_with('\n') ? "" : "\n");
    }
    return all;
  };
  for (const auto& [here, there] : {std::pair(&second, &first), std::pair(&first, &second)}) {
    for (std::size_t i = here->size() - 1; i > 0; --i) erase_section(text, here->at(i));
    splice(text, here->front(), joined(*there));
  }
}

}  // namespace

std::string set(std::string text, const Path& path, std::string_view toml) {
  const TomlNode root = parse_or_fail(text);
  if (const TomlNode* node = root.find(path)) {
    if (node->style != Style::value) return set(erase(std::move(text), path), path, toml);
    splice(text, node->span, toml);
    return text;
  }
  const Path parent(path.begin(), path.end() - 1);
  const std::string entry = fmt::format("{} = {}", toml_key(path.back()), toml);
  if (const TomlNode* table = root.find(parent)) {
    if (table->kind != Kind::table) return set(std::move(text), parent, fmt::format("{{ {} }}", entry));
    add_entry(text, root, *table, entry);
  } else if (parent.size() == 1) {
    insert_lines(text, before_sections(text, root), fmt::format("[{}]\n{}\n\n", toml_key(parent[0]), entry));
  } else {
    return set(std::move(text), parent, fmt::format("{{ {} }}", entry));
  }
  return text;
}

std::string erase(std::string text, const Path& path) {
  const TomlNode root = parse_or_fail(text);
  const TomlNode* node = root.find(path);
  if (node == nullptr) return text;
  std::vector<Span> sections;
  std::vector<const TomlNode*> entries;
  collect_spans(text, *node, false, sections, entries);
  if (entries.empty()) {
    std::ranges::sort(sections, std::greater(), &Span::begin);
    for (const Span& section : sections) erase_section(text, section);
    return text;
  }
  splice(text, extent_of(text, *entries.back()), "");
  // A dotted table is erased one entry at a time, since erasing an entry also removes a comma.
  return node->style == Style::value ? text : erase(std::move(text), path);
}

std::string insert(std::string text, const Path& list, std::size_t index, std::string_view toml) {
  const TomlNode root = parse_or_fail(text);
  const TomlNode* node = root.find(list);
  if (node == nullptr || node->children.empty()) return set(std::move(text), list, fmt::format("[{}]", toml));
  const std::size_t last = node->children.size() - 1;
  insert_beside(text, node->children[std::min(index, last)].span, index > last, std::string(toml));
  return text;
}

std::string append(std::string text, const Path& list, const Entries& table) {
  std::vector<std::string> entries;
  for (const auto& [key, toml] : table) entries.push_back(fmt::format("{} = {}", toml_key(key), toml));
  const std::string braced = fmt::format("{{ {} }}", fmt::join(entries, ", "));
  const TomlNode root = parse_or_fail(text);
  const TomlNode* node = root.find(list);
  if (node == nullptr && list.size() == 1) {
    insert_lines(text, text.size(), fmt::format("\n[[{}]]\n{}\n", toml_key(list[0]), fmt::join(entries, "\n")));
  } else if (node == nullptr || (node->kind == Kind::list && node->children.empty())) {
    return set(std::move(text), list, fmt::format("[\n  {},\n]", braced));
  } else if (node->style == Style::value) {
    if (node->kind == Kind::list) return insert(std::move(text), list, node->children.size(), braced);
    splice(text, node->span, fmt::format("[{}, {}]", node->span.in(text), braced));
  } else if (node->style == Style::dotted) {
    fail("'{}' is written as dotted keys; give it a [header] or braces to make it a list", list.back());
  } else {
    insert_lines(text, sections_of(text, *node).back().end,
                 fmt::format("\n[[{}]]\n{}\n", node->written_key, fmt::join(entries, "\n")));
    const std::string header = fmt::format("[[{}]]", node->written_key);
    if (node->style == Style::section) splice(text, node->entry, header);
    if (node->style == Style::sections && node->kind == Kind::table)
      insert_lines(text, comments_above(text, node->entry.begin), header + "\n\n");
  }
  return text;
}

std::string swap_with_next(std::string text, const Path& list, std::size_t index) {
  const TomlNode root = parse_or_fail(text);
  const TomlNode* first = root.find(list / index);
  const TomlNode* second = root.find(list / (index + 1));
  if (first == nullptr || second == nullptr) return text;
  if (first->style == Style::value) {
    swap_values(text, first->span, second->span);
  } else {
    swap_sections(text, sections_of(text, *first), sections_of(text, *second));
  }
  return text;
}

std::string duplicate(std::string text, const Path& list, std::size_t index, std::size_t after) {
  const TomlNode root = parse_or_fail(text);
  const TomlNode* node = root.find(list);
  if (node == nullptr) return text;
  if (node->kind != Kind::list) {
    // A single table becomes a list, whose new element is then replaced by the copy.
    text = duplicate(append(std::move(text), list, {}), list, 0, 0);
    return erase(std::move(text), list / std::size_t{2});
  }
  const TomlNode& original = node->children.at(index);
  if (original.style == Style::value) return insert(text, list, after + 1, original.span.in(text));
  std::string copy;
  for (Span section : sections_of(text, original)) {
    section.begin = std::max(section.begin, original.entry.begin);
    copy += fmt::format("\n{}{}", section.in(text), section.in(text).ends_with('\n') ? "" : "\n");
  }
  insert_lines(text, sections_of(text, node->children.at(after)).back().end, copy);
  return text;
}

std::string replace_spans(std::string text, std::vector<std::pair<Span, std::string>> replacements) {
  std::ranges::sort(replacements, std::greater(), [](const auto& each) { return each.first.begin; });
  for (const auto& [span, replacement] : replacements) splice(text, span, replacement);
  return text;
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += std::iscntrl(static_cast<unsigned char>(c)) != 0 ? fmt::format("\\u{:04x}", static_cast<int>(c))
                                                               : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_number(double number) { return fmt::format("{}", number == 0 ? 0.0 : number); }

double round_for_file(double number) {
  if (!(std::abs(number) < 1000)) return std::round(number);
  if (std::abs(number) < 1e-6) return 0;
  const double scale = std::pow(10, 3 - std::floor(std::log10(std::abs(number))));
  return std::round(number * scale) / scale;
}

}  // namespace mote::editor
