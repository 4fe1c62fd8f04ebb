#include "base/compiler_report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "base/source.hpp"

namespace mote {
namespace {

bool has(std::string_view text, std::string_view piece) { return text.find(piece) != std::string_view::npos; }

struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// The first `:LINE:COLUMN`, which is how both naga and Tint give a place.
std::optional<Position> find_position(std::string_view report) {
  const char* const end = report.data() + report.size();
  for (std::size_t at = report.find(':'); at != std::string_view::npos; at = report.find(':', at + 1)) {
    Position position;
    const auto line = std::from_chars(report.data() + at + 1, end, position.line);
    if (line.ec != std::errc() || line.ptr == end || *line.ptr != ':') continue;
    if (std::from_chars(line.ptr + 1, end, position.column).ec == std::errc()) return position;
  }
  return std::nullopt;
}

std::size_t offset_of(std::string_view text, Position position) {
  Location cursor;
  std::size_t offset = 0;
  while (offset < text.size() && std::pair(cursor.line, cursor.column) < std::pair(position.line, position.column)) {
    cursor.advance(text.substr(offset++, 1));
  }
  return offset;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines.push_back(line.substr(std::min(line.find_first_not_of(' '), line.size())));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

/// naga may give the place of the whole function or of a declaration, and underlines the expression in a quotation of
/// it.
std::optional<Position> find_underlined(std::string_view report) {
  constexpr std::string_view margin = "│ ";
  std::uint32_t quoted = 0;
  for (const std::string_view line : lines_of(report)) {
    std::from_chars(line.data(), line.data() + line.size(), quoted);
    if (!has(line, "^ naga::ir::Expression") && !has(line, "^ cannot assign")) continue;
    const std::string_view indent = line.substr(0, line.find('^'));
    return Position{quoted, static_cast<std::uint32_t>(indent.size() - indent.rfind(margin) - margin.size() + 1)};
  }
  return std::nullopt;
}

/// naga prints its own data structures and speaks of its own phases.
std::string in_plain_words(std::string gist) {
  constexpr auto phrases = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Not implemented as constant expression: ", "a const cannot be made with this, so use let: "},
      {"failed to convert expression to a concrete type: ", ""},
      {"Scalar { kind: Float, width: 4 }", "f32"},
      {"Scalar { kind: Uint, width: 4 }", "u32"},
      {"Scalar { kind: Sint, width: 4 }", "i32"},
      {"Scalar { kind: Bool, width: 1 }", "bool"},
      {"Vector { size: Bi, scalar: ", "vec2<"},
      {"Vector { size: Tri, scalar: ", "vec3<"},
      {"Vector { size: Quad, scalar: ", "vec4<"},
      {" })", ">)"},
  });
  gist = gist.substr(0, gist.find("; the expression should have been converted"));
  for (const auto& [theirs, ours] : phrases) {
    for (std::size_t at = gist.find(theirs); at != std::string::npos; at = gist.find(theirs, at + ours.size())) {
      gist.replace(at, theirs.size(), ours);
    }
  }
  return gist;
}

}  // namespace

std::optional<std::size_t> offset_named_in(std::string_view report, std::string_view wgsl) {
  std::optional<Position> position = find_underlined(report);
  if (!position) position = find_position(report);
  return position ? std::optional(offset_of(wgsl, *position)) : std::nullopt;
}

std::string gist_of(std::string_view report) {
  std::string gist;
  for (const std::string_view line : lines_of(report)) {
    if (const std::size_t at = line.find("error: "); gist.empty() && at != std::string_view::npos) {
      gist = line.substr(at + std::string_view("error: ").size());
    } else if (line.starts_with("= ")) {
      // naga's validator gives a chain of causes, of which only the last says what is wrong.
      const std::string_view note = line.substr(line.starts_with("= note: ") ? 8 : 2);
      gist = gist.empty() || gist.ends_with("is invalid") ? std::string(note) : fmt::format("{}; {}", gist, note);
    }
  }
  if (gist.empty()) gist = report;
  for (std::size_t at = gist.find(module_qualifier); at != std::string::npos; at = gist.find(module_qualifier)) {
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const auto start = gist.begin() + static_cast<std::ptrdiff_t>(at);
    gist.erase(start, std::find_if_not(start, gist.end(), in_name));
  }
  return in_plain_words(gist);
}

}  // namespace mote
