#include "editing/toml_tree.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "mote/effect.hpp"

namespace mote::editor {
namespace {

using Kind = TomlNode::Kind;
using Style = TomlNode::Style;

void append_utf8(std::string& text, std::uint32_t code) {
  const int tail = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>(tail == 0 ? code : (0xFF80U >> tail) | (code >> (6 * tail)));
  for (int byte = tail - 1; byte >= 0; --byte) text += static_cast<char>(0x80U | ((code >> (6 * byte)) & 0x3FU));
}

/// Reports no errors, which is the library's job: it skips what it cannot read.
class Scanner {
public:
  Scanner(std::string_view text, bool is_valid)
      : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), is_valid_(is_valid) {}

  TomlNode document() {
    TomlNode root{.span = {at_, at_}};
    TomlNode* section = &root;
    while (skip_blanks(), at_ < text_.size()) {
      if (peek() == '[') {
        section = &header(root);
      } else {
        entry(*section, false);
      }
      at_ = section->span.end = line_end(text_, at_);
    }
    return root;
  }

private:
  static constexpr std::size_t max_depth = 128;

  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\n'; }
  void skip(std::string_view characters) { at_ = std::min(text_.find_first_not_of(characters, at_), text_.size()); }

  /// Whether a key or a header starts a line here, which in unfinished text means that a bracket was left open.
  [[nodiscard]] bool is_at_statement() const {
    if (is_valid_ || text_[at_ - 1] != '\n') return false;
    const std::string_view rest = text_.substr(std::min(text_.find_first_not_of('[', at_), text_.size()));
    const auto is_literal = [&](std::string_view literal) { return rest.starts_with(literal); };
    return !rest.empty() && std::isalpha(static_cast<unsigned char>(rest[0])) != 0 &&
           std::ranges::none_of(std::array{"inf", "nan", "true", "false"}, is_literal);
  }

  /// Goes to the next element of an inline array or table. False at its end.
  bool has_element(std::string_view closer) {
    while (skip_blanks(), accept(",")) continue;
    return !accept(closer) && at_ < text_.size() && peek() != ']' && peek() != '}' && !is_at_statement();
  }

  bool accept(std::string_view symbol) {
    if (!text_.substr(at_).starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  void skip_blanks() {
    while (skip(" \t\r\n"), accept("#")) at_ = line_end(text_, at_);
  }

  std::string_view word(std::string_view stops) {
    const std::size_t begin = at_;
    at_ = std::min(text_.find_first_of(stops, at_), text_.size());
    while (at_ > begin && (text_[at_ - 1] == ' ' || text_[at_ - 1] == '\t')) --at_;
    return text_.substr(begin, at_ - begin);
  }

  void escape(std::string& out) {
    constexpr std::string_view letters = "btnfre\"\\";
    constexpr std::string_view meanings = "\b\t\n\f\r\x1b\"\\";
    if (const std::size_t plain = letters.find(peek()); plain != std::string_view::npos) {
      out += meanings[plain];
      ++at_;
    } else if (const std::size_t width = std::string_view("xuU").find(peek()); width != std::string_view::npos) {
      const std::string_view digits = text_.substr(at_ + 1, std::size_t{2} << width);
      std::uint32_t code = 0;
      at_ += 1 + (std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data());
      append_utf8(out, code);
    } else {
      skip(" \t\r\n");
    }
  }

  std::string string() {
    const char quote = text_[at_];
    const std::string closer(text_.substr(at_, 3) == std::string(3, quote) ? 3 : 1, quote);
    at_ += closer.size();
    if (closer.size() == 3 && !accept("\n")) accept("\r\n");
    std::string out;
    // Up to two more quotes just before the closing three belong to the string.
    while (text_.substr(at_, 4) == std::string(4, quote) && closer.size() == 3 ? true : !accept(closer)) {
      if (at_ == text_.size() || (closer.size() == 1 && peek() == '\n')) break;
      if (quote == '"' && accept("\\")) {
        escape(out);
      } else if (!accept("\r")) {
        out += text_[at_++];
      }
    }
    return out;
  }

  /// Follows a dotted key down from `table`, creating missing nodes in `style`, and returns the last node.
  TomlNode& descend(TomlNode& table, Style style, bool is_inline, std::vector<TomlNode*>& visited) {
    skip(" \t");
    const std::size_t begin = at_;
    for (TomlNode* parent = &table;;) {
      const std::size_t name_begin = at_;
      const std::string name = peek() == '"' || peek() == '\'' ? string() : std::string(word(".=[]{},#\r\n"));
      auto found = std::ranges::find(parent->children, name, &TomlNode::key);
      if (found == parent->children.end())
        found = parent->children.insert(found, {.style = style, .key = name, .is_inline = is_inline});
      if (found->style == Style::dotted ? style == Style::dotted : found->written_key.empty())
        found->written_key = text_.substr(begin, at_ - begin);
      found->key_spans.push_back({name_begin, at_});
      visited.push_back(&*found);
      skip(" \t");
      if (depth_ + visited.size() >= max_depth || !accept(".")) return *found;
      skip(" \t");
      parent = found->kind == Kind::list && !found->children.empty() ? &found->children.back() : &*found;
    }
  }

  TomlNode& header(TomlNode& root) {
    const std::size_t begin = at_;
    const bool in_list = accept("[[") || !accept("[");
    std::vector<TomlNode*> visited;
    TomlNode* table = &descend(root, Style::sections, false, visited);
    skip("]");
    for (TomlNode* node : visited) {
      if (node->entry.end == 0) node->entry = {begin, at_};
    }
    if (in_list) {
      table->kind = Kind::list;
      table = &table->children.emplace_back(
          TomlNode{.key = std::to_string(table->children.size()), .written_key = table->written_key});
    }
    table->style = Style::section;
    table->span = table->entry = {begin, at_};
    return *table;
  }

  void entry(TomlNode& table, bool is_inline) {
    const std::size_t begin = at_;
    std::vector<TomlNode*> visited;
    TomlNode& node = descend(table, Style::dotted, is_inline, visited);
    if (accept("=")) {
      skip(" \t");
      depth_ += visited.size();
      value(node);
      depth_ -= visited.size();
    } else if (at_ == begin) {
      ++at_;
    }
    for (TomlNode* named : visited) named->entry = {begin, at_};
  }

  void value(TomlNode& node) {
    const std::size_t begin = at_;
    node.style = Style::value;
    if (depth_ >= max_depth) {
      at_ = text_.size();
    } else if (accept("[")) {
      node.kind = Kind::list;
      for (++depth_; has_element("]");) {
        TomlNode& element =
            node.children.emplace_back(TomlNode{.key = std::to_string(node.children.size()), .is_inline = true});
        value(element);
        element.entry = element.span;
      }
      --depth_;
    } else if (accept("{")) {
      while (has_element("}")) entry(node, true);
    } else if (peek() == '"' || peek() == '\'') {
      node.kind = Kind::string;
      node.text = string();
    } else {
      scalar(node, std::string(word(",]}#\r\n")));
    }
    node.span = {begin, at_};
  }

  static void scalar(TomlNode& node, std::string written) {
    node.kind = written == "true" || written == "false" ? Kind::boolean : Kind::number;
    node.number = written == "true" ? 1 : 0;
    if (node.kind == Kind::boolean) return;
    std::erase_if(written, [](char c) { return c == '_' || c == '+'; });
    const char* const end = written.data() + written.size();
    const std::size_t radix =
        written.size() > 2 && written[0] == '0' ? std::string_view("box").find(written[1]) : std::string_view::npos;
    if (radix != std::string_view::npos) {
      std::uint64_t whole = 0;
      std::from_chars(&written[2], end, whole, std::array{2, 8, 16}.at(radix));
      node.number = static_cast<double>(whole);
    } else if (fast_float::from_chars(written.data(), end, node.number).ptr != end) {
      node.kind = Kind::date;
    }
  }

  std::string_view text_;
  std::size_t at_;
  bool is_valid_;
  std::size_t depth_ = 0;
};

}  // namespace

Path operator/(Path path, std::string key) {
  path.push_back(std::move(key));
  return path;
}

Path operator/(Path path, std::size_t index) { return std::move(path) / std::to_string(index); }

const TomlNode* TomlNode::child(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &TomlNode::key);
  return found == children.end() ? nullptr : &*found;
}

const TomlNode* TomlNode::find(const Path& path) const {
  const TomlNode* node = this;
  for (auto part = path.begin(); part != path.end() && node != nullptr; ++part) node = node->child(*part);
  return node;
}

std::optional<TomlNode> parse(std::string_view text) {
  if (!is_toml(text)) return std::nullopt;
  return Scanner(text, true).document();
}

TomlNode parse_unfinished(std::string_view text) { return Scanner(text, false).document(); }

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

}  // namespace mote::editor
