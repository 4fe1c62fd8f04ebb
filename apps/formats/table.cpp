#include "formats/table.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "formats/refusal.hpp"
#include "formats/text.hpp"
#include "formats/vertex_reader.hpp"

namespace mote::app {
namespace {

/// In the order of preference. A space stands for any run of blanks.
constexpr std::array delimiters{';', ',', '\t', '|', ' '};
constexpr std::size_t max_preamble_lines = 1000;
constexpr std::size_t max_header_bytes = std::size_t{1} << 16U;

using Fields = std::vector<std::string_view>;

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") || line.starts_with('%');
}

/// Without their quotes and padding, and without empty ones at the end.
void split(std::string_view line, char delimiter, Fields& fields) {
  fields.clear();
  if (delimiter == ' ') line = trimmed(line);
  while (!line.empty()) {
    std::size_t end = 0;
    for (bool is_quoted = false; end < line.size(); ++end) {
      if (line[end] == '"') is_quoted = !is_quoted;
      if (!is_quoted && (delimiter == ' ' ? is_space(line[end]) : line[end] == delimiter)) break;
    }
    const std::string_view field = trimmed(line.substr(0, end));
    const bool has_quotes = field.size() >= 2 && field.front() == '"' && field.back() == '"';
    if (has_quotes || !field.empty() || delimiter != ' ')
      fields.push_back(has_quotes ? trimmed(field.substr(1, field.size() - 2)) : field);
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

/// A comma is a decimal comma, unless it could be a quoted thousands separator in a comma-separated file.
std::optional<double> field_number(std::string_view field, char delimiter) {
  const std::size_t comma = field.find(',');
  if (comma == std::string_view::npos) return to_number(field);
  if (delimiter == ',' && field.size() - comma == 4) return std::nullopt;
  std::string with_point(field);
  with_point[comma] = '.';
  return to_number(with_point);
}

struct TableLayout {
  char delimiter = ' ';
  std::vector<std::string> names;  ///< All empty if there is no header.
  bool has_header = false;
  bool has_labels = false;  ///< A word starts each row and is no column, as in a molecule's XYZ file.
  bool has_counts = false;  ///< A line with the number of points precedes each scan, as in PTS.
};

std::optional<TableLayout> layout_of_header(std::string_view line) {
  if (line.size() > max_header_bytes) return std::nullopt;
  while (is_comment(line)) line.remove_prefix(line.starts_with("//") ? 2 : 1);
  Fields fields;
  for (const char delimiter : delimiters) {
    split(line, delimiter, fields);
    TableLayout layout{delimiter, {fields.begin(), fields.end()}, true};
    if (!roles_by_name(layout.names).position.empty()) return layout;
  }
  return std::nullopt;
}

std::optional<TableLayout> layout_of_row(std::string_view line) {
  if (line.size() > max_header_bytes) return std::nullopt;
  Fields fields;
  for (const char delimiter : delimiters) {
    split(line, delimiter, fields);
    const auto is_number = [&](std::string_view field) { return field_number(field, delimiter).has_value(); };
    if (fields.size() < 2 || !std::all_of(fields.begin() + 1, fields.end(), is_number)) continue;
    if (is_number(fields[0])) return TableLayout{delimiter, std::vector<std::string>(fields.size())};
    if (fields.size() > 3 && !fields[0].empty()) {
      return TableLayout{
          .delimiter = delimiter, .names = std::vector<std::string>(fields.size() - 1), .has_labels = true};
    }
  }
  return std::nullopt;
}

/// Takes the columns' names from the line above the first row, if that is a header.
void name_columns(TableLayout& layout, std::string_view above) {
  const std::size_t count = layout.names.size() + (layout.has_labels ? 1 : 0);
  if (auto header = layout_of_header(above); header && header->names.size() == count) {
    layout = {layout.delimiter, std::move(header->names), true};
    return;
  }
  // Guessing could take an index or a time for x. Its names make the reader refuse it.
  Fields fields;
  split(above, layout.delimiter, fields);
  if (!is_comment(above) && layout.delimiter != ' ' && fields.size() == count)
    layout = {layout.delimiter, {fields.begin(), fields.end()}, true};
}

/// Removes the titles, comments and header from `text`.
TableLayout take_preamble(std::string_view& text) {
  std::string_view above;
  bool has_counts = false;
  for (std::size_t i = 0; i < max_preamble_lines && !text.empty(); ++i) {
    const std::string_view from_line = text;
    const std::string_view whole_line = take_line(text);
    const std::string_view line = trimmed(whole_line);
    if (line.empty()) continue;
    if (to_count(line)) {
      has_counts = true;
      continue;
    }
    std::optional<TableLayout> layout = is_comment(line) ? std::nullopt : layout_of_row(line);
    if (layout) {
      text = from_line;
      name_columns(*layout, above);
    } else if (!is_comment(line)) {
      layout = layout_of_header(whole_line);
    }
    if (layout) {
      std::string_view below = text;
      layout->has_counts = has_counts || to_count(trimmed(take_line(below)));
      return *std::move(layout);
    }
    above = line;
  }
  refuse("it has neither rows of numbers nor a header with columns named x and y");
}

class TableReader {
public:
  TableReader(std::string_view text, ModelUse use)
      : text_(text),
        rest_(text),
        layout_(take_preamble(rest_)),
        vertices_(VertexReader::parsed_columns(layout_.names), use, 0),
        row_(layout_.names.size()) {
    for (std::size_t i = 0; i < row_.size(); ++i) {
      if (vertices_.uses(i)) used_.push_back(i);
    }
  }

  Model read() && {
    while (!rest_.empty()) {
      if (take_plain_row() || parse_row(take_line(rest_))) vertices_.add_row(row_);
    }
    return std::move(vertices_).finish();
  }

private:
  /// The fast path, in one pass: a line of nothing but a number for each column.
  bool take_plain_row() {
    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    for (std::size_t i = 0; i < row_.size(); ++i) {
      if (i > 0 && (at == end || *at != layout_.delimiter)) return false;
      if (i > 0) ++at;
      while (at != end && *at == ' ') ++at;
      const auto [stop, error] = fast_float::from_chars(at, end, row_[i]);
      if (error != std::errc()) return false;
      at = stop;
    }
    while (at != end && (*at == ' ' || *at == '\r')) ++at;
    if (at == end || *at != '\n' || layout_.has_labels) return false;
    rest_ = {at + 1, end};
    return true;
  }

  /// False for a line that is no row.
  bool parse_row(std::string_view line) {
    if (is_comment(trimmed(line))) return false;
    split(line, layout_.delimiter, fields_);
    if (fields_.empty() || (layout_.has_counts && fields_.size() == 1 && to_count(fields_[0]))) return false;
    if (layout_.has_labels) fields_.erase(fields_.begin());
    // Under a header, the last cells may be empty.
    const bool may_be_short = layout_.has_header && layout_.delimiter != ' ' &&
                              std::cmp_greater(std::ranges::count(line, layout_.delimiter) + 1, used_.back());
    if (fields_.size() > row_.size() || (fields_.size() < row_.size() && !may_be_short))
      refuse("line {}: it has {} values, and {} are expected", number_of(line), fields_.size(), row_.size());
    fields_.resize(row_.size());

    bool has_point = false;
    bool has_comma = false;
    for (const std::size_t i : used_) {
      row_[i] = value_of(fields_[i], line);
      has_point |= fields_[i].find('.') != std::string_view::npos;
      has_comma |= fields_[i].find(',') != std::string_view::npos && !fields_[i].ends_with(',');
    }
    if (has_point && has_comma) {
      refuse("line {}: its numbers have both points and commas; save them with no thousands separators",
             number_of(line));
    }
    return true;
  }

  [[nodiscard]] double value_of(std::string_view field, std::string_view line) const {
    if (const std::optional<double> value = field_number(field, layout_.delimiter)) return *value;
    constexpr auto missing = std::to_array<std::string_view>({"", "na", "n/a", "#n/a", "null"});
    if (std::ranges::count(missing, lower_case(field)) > 0) return std::numeric_limits<double>::quiet_NaN();
    refuse("line {}: '{}' is not a number", number_of(line), excerpt(field));
  }

  [[nodiscard]] std::size_t number_of(std::string_view line) const {
    return line_number(text_, std::to_address(line.begin()));
  }

  std::string_view text_;
  std::string_view rest_;
  TableLayout layout_;
  VertexReader vertices_;
  std::vector<double> row_;
  std::vector<std::size_t> used_;
  Fields fields_;
};

}  // namespace

Model read_table(std::string_view text, ModelUse use) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) refuse("it is UTF-16 text; save it as UTF-8");
  // Some tools end the file with a NUL, or with the DOS end-of-file character.
  if (text.ends_with('\0') || text.ends_with('\x1A')) text.remove_suffix(1);
  Model cloud = TableReader(without_bom(text), use).read();
  remove_missing_points(cloud);
  return cloud;
}

bool starts_like_table(std::string_view text) {
  for (text = without_bom(text); !text.empty();) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty() || is_comment(line) || to_count(line)) continue;
    const std::optional<TableLayout> row = layout_of_row(line);
    return row ? !row->has_labels : layout_of_header(line).has_value();
  }
  return false;
}

}  // namespace mote::app
