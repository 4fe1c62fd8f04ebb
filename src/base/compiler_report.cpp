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

/// The first `:LINE:COLUMN`, which is how both naga and Tint give a position.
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

/// naga may give the position of the whole function or declaration, and underline the expression in an excerpt of it.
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

/// naga's messages show its internal data structures and name its own compiler phases.
std::string rewrite_naga_terms(std::string summary) {
  constexpr auto replacements = std::to_array<std::pair<std::string_view, std::string_view>>({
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
  summary = summary.substr(0, summary.find("; the expression should have been converted"));
  for (const auto& [theirs, ours] : replacements) {
    for (std::size_t at = summary.find(theirs); at != std::string::npos; at = summary.find(theirs, at + ours.size())) {
      summary.replace(at, theirs.size(), ours);
    }
  }
  return summary;
}

}  // namespace

std::optional<std::size_t> error_offset(std::string_view report, std::string_view wgsl) {
  std::optional<Position> position = find_underlined(report);
  if (!position) position = find_position(report);
  return position ? std::optional(offset_of(wgsl, *position)) : std::nullopt;
}

std::string summarise_report(std::string_view report) {
  std::string summary;
  for (const std::string_view line : lines_of(report)) {
    if (const std::size_t at = line.find("error: "); summary.empty() && at != std::string_view::npos) {
      summary = line.substr(at + std::string_view("error: ").size());
    } else if (line.starts_with("= ")) {
      // naga's validator gives a chain of causes, of which only the last says what is wrong.
      const std::string_view note = line.substr(line.starts_with("= note: ") ? 8 : 2);
      summary =
          summary.empty() || summary.ends_with("is invalid") ? std::string(note) : fmt::format("{}; {}", summary, note);
    }
  }
  if (summary.empty()) summary = report;
  for (std::size_t at = summary.find(module_qualifier); at != std::string::npos; at = summary.find(module_qualifier)) {
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const auto start = summary.begin() + static_cast<std::ptrdiff_t>(at);
    summary.erase(start, std::find_if_not(start, summary.end(), in_name));
  }
  return rewrite_naga_terms(summary);
}

}  // namespace mote
