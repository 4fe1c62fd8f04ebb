#include "base/source.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <vector>

#include "mote/effect.hpp"

namespace mote {
namespace {

/// Keeps a file's control codes away from the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, ' ');
  return text;
}

std::string_view line_of(std::string_view text, std::uint32_t line) {
  for (; line > 1; --line) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

std::string excerpt(const Location& where) {
  constexpr std::uint32_t max_columns = 160;
  const std::uint32_t first = where.column > max_columns ? where.column - (max_columns / 2) : 1;
  std::string shown;
  std::uint32_t column = 0;
  for (const char byte : line_of(where.source->text, where.line)) {
    column += starts_character(byte) ? 1 : 0;
    if (column >= first && column <= first + max_columns) shown += byte;
  }
  return fmt::format("  {}\n  {:>{}}", printable(shown), '^', where.column - first + 1);
}

/// How many bytes at the start of `text` are well-formed UTF-8.
std::size_t valid_utf8_prefix(std::string_view text) {
  constexpr std::array<std::uint32_t, 5> min_code_point{0, 0, 0x80, 0x800, 0x10000};
  std::size_t at = 0;
  while (at < text.size()) {
    const auto lead = static_cast<unsigned char>(text[at]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 1 || length > 4 || at + length > text.size()) break;
    std::uint32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
      if (starts_character(text[at + i])) return at;
      code = (code << 6U) | (static_cast<unsigned char>(text[at + i]) & 0x3FU);
    }
    if (code < min_code_point.at(length) || code > 0x10FFFF || (code >> 11U) == 0x1B) break;
    at += std::max<std::size_t>(length, 1);
  }
  return at;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); };
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      cost[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      const std::size_t changed = cost[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, changed});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

void Location::advance(std::string_view text) {
  for (const char byte : text) {
    if (byte == '\n') {
      ++line;
      column = 1;
    } else if (starts_character(byte)) {
      ++column;
    }
  }
}

Location open_source(std::string name, std::string_view text) {
  if (text.size() > max_text_bytes) {
    throw Failure({{.message = fmt::format("the file is larger than the limit of {} MiB", max_text_bytes >> 20U),
                    .file = std::move(name)}});
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Source source{.name = std::move(name)};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") source.text += text[at];
  }
  const Location start{.source = std::make_shared<Source>(std::move(source))};
  // wgpu-native assumes that a shader is UTF-8, and does not validate it.
  if (const std::size_t length = valid_utf8_prefix(start.source->text); length < start.source->text.size()) {
    Location where = start;
    where.advance(std::string_view(start.source->text).substr(0, length));
    throw Failure({{.message = "this is not UTF-8; save the file in that encoding",
                    .file = start.source->name,
                    .line = where.line,
                    .column = where.column}});
  }
  return start;
}

Diagnostic diagnose(const Location& where, std::string message) {
  constexpr std::size_t max_message_bytes = 600;
  if (message.size() > max_message_bytes) message = message.substr(0, max_message_bytes) + "...";
  if (!where.source) return {.message = printable(std::move(message))};
  return {.message = printable(std::move(message)),
          .file = where.source->name,
          .line = where.line,
          .column = where.column,
          .excerpt = excerpt(where)};
}

void vfail(const Location& where, fmt::string_view format, fmt::format_args args) {
  throw Failure({diagnose(where, fmt::vformat(format, args))});
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t max_name_length = 64;
  constexpr std::size_t max_listed = 20;
  const std::string* nearest = nullptr;
  std::size_t best_distance = 2 + (name.size() / 4);
  for (const std::string& candidate : known) {
    if (std::max(name.size(), candidate.size()) > max_name_length) continue;
    const bool abbreviated = name.size() > 2 && candidate.starts_with(name);
    const std::size_t distance = std::min<std::size_t>(edit_distance(name, candidate), abbreviated ? 1 : best_distance);
    if (distance < best_distance) {
      best_distance = distance;
      nearest = &candidate;
    }
  }
  if (nearest != nullptr) return fmt::format("; did you mean '{}'?", *nearest);
  if (known.empty() || known.size() > max_listed) return {};
  return fmt::format("; the choices are {}", fmt::join(known, ", "));
}

std::string to_string(const Diagnostics& problems) {
  std::string text;
  for (const Diagnostic& problem : problems) {
    if (problem.line > 0) {
      text += fmt::format("{}:{}:{}: ", problem.file, problem.line, problem.column);
    } else if (!problem.file.empty()) {
      text += problem.file + ": ";
    }
    text += problem.message + '\n';
    if (!problem.excerpt.empty()) text += problem.excerpt + '\n';
  }
  return text;
}

}  // namespace mote
