#include "editor/toml_tree.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>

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

/// Parses text that is already validated as TOML, so it reports no errors.
class Scanner {
public:
  explicit Scanner(std::string_view text) : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  TomlNode document() {
    TomlNode root{.span = {at_, at_}};
    TomlNode* section = &root;
    while (skip_blanks(), at_ < text_.size()) {
      if (text_[at_] == '[') {
        section = &header(root);
      } else {
        entry(*section, false);
      }
      section->span.end = line_end(text_, at_);
    }
    return root;
  }

private:
  bool accept(std::string_view symbol) {
    if (!text_.substr(at_).starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  void skip_blanks() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    while (accept("#")) at_ = std::min(text_.find_first_not_of(" \t\r\n", line_end(text_, at_)), text_.size());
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
    if (const std::size_t plain = letters.find(text_[at_]); plain != std::string_view::npos) {
      out += meanings[plain];
      ++at_;
    } else if (const std::size_t width = std::string_view("xuU").find(text_[at_]); width != std::string_view::npos) {
      const std::string_view digits = text_.substr(at_ + 1, std::size_t{2} << width);
      append_utf8(out, static_cast<std::uint32_t>(std::stoul(std::string(digits), nullptr, 16)));
      at_ += 1 + digits.size();
    } else {
      at_ = text_.find_first_not_of(" \t\r\n", at_);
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
    skip_blanks();
    const std::size_t begin = at_;
    for (TomlNode* parent = &table;;) {
      const std::string name = text_[at_] == '"' || text_[at_] == '\'' ? string() : std::string(word(".=]"));
      auto found = std::ranges::find(parent->children, name, &TomlNode::key);
      if (found == parent->children.end())
        found = parent->children.insert(found, {.style = style, .key = name, .is_inline = is_inline});
      if (found->style == Style::dotted ? style == Style::dotted : found->written_key.empty())
        found->written_key = text_.substr(begin, at_ - begin);
      visited.push_back(&*found);
      skip_blanks();
      if (!accept(".")) return *found;
      skip_blanks();
      parent = found->kind == Kind::list ? &found->children.back() : &*found;
    }
  }

  TomlNode& header(TomlNode& root) {
    const std::size_t begin = at_;
    const bool in_list = accept("[[") || !accept("[");
    std::vector<TomlNode*> visited;
    TomlNode* table = &descend(root, Style::sections, false, visited);
    at_ += in_list ? 2 : 1;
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
    accept("=");
    skip_blanks();
    value(node);
    for (TomlNode* named : visited) named->entry = {begin, at_};
  }

  void value(TomlNode& node) {
    const std::size_t begin = at_;
    node.style = Style::value;
    if (accept("[")) {
      node.kind = Kind::list;
      while (skip_blanks(), !accept("]")) {
        if (accept(",")) continue;
        TomlNode& element =
            node.children.emplace_back(TomlNode{.key = std::to_string(node.children.size()), .is_inline = true});
        value(element);
        element.entry = element.span;
      }
    } else if (accept("{")) {
      while (skip_blanks(), !accept("}")) {
        if (!accept(",")) entry(node, true);
      }
    } else if (text_[at_] == '"' || text_[at_] == '\'') {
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
      node.number = static_cast<double>(std::stoull(written.substr(2), nullptr, std::array{2, 8, 16}.at(radix)));
    } else if (fast_float::from_chars(written.data(), end, node.number).ptr != end) {
      node.kind = Kind::date;
    }
  }

  std::string_view text_;
  std::size_t at_;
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
  return Scanner(text).document();
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

}  // namespace mote::editor
