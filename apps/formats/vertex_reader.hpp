#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/column_roles.hpp"
#include "formats/scalar.hpp"
#include "mote/model.hpp"

namespace mote::app {

/// Points further out than this are given an origin, as in an OBJ. Here a float's spacing is a thousandth.
inline constexpr double min_origin_distance = 1e4;

/// Turns rows of numbers into a model's vertices. It converts a block of one column at a time, so that a value's type
/// costs no branch.
class VertexReader {
public:
  /// Row i's value is `offset + i * stride` bytes into the data.
  struct Column {
    std::string name;
    Scalar type;
    std::size_t offset = 0;
    std::size_t stride = 0;
    bool holds_integers = type.kind != Scalar::Kind::floating;  ///< Even if they were parsed into doubles.
  };

  /// If no column has a name, the first two or three are the position and the rest are judged by their values.
  /// `expected_rows` is allocated at once, so check it against the file's size first.
  VertexReader(std::vector<Column> columns, ModelUse use, std::size_t expected_rows,
               FourthChannel fourth = FourthChannel::intensity_first);

  /// Columns for `add_row`.
  static std::vector<Column> parsed_columns(std::span<const std::string> names);

  [[nodiscard]] bool uses(std::size_t column) const;

  void add_rows(const char* data, std::size_t count);
  void add_row(std::span<const double> row);

  Model finish() &&;

private:
  static constexpr std::size_t block_rows = 1024;

  std::span<double> load(std::size_t column, const char* data, std::size_t first, std::size_t count, std::size_t slot);
  void add_positions(const char* data, std::size_t first, std::size_t count);
  void add_byte_colors(const char* data, std::size_t first, std::size_t count);
  void flush();
  [[nodiscard]] std::vector<Rgba8> kept_colors() const;

  std::vector<Column> columns_;
  ColumnRoles roles_;
  std::optional<FourthChannel> unnamed_;
  bool seeks_origin_;
  bool has_byte_colors_ = false;  ///< They need no scale, so they go straight into the model.

  ColumnRoles::Indices kept_;               ///< The columns that can be converted only when all their values are known.
  std::vector<std::vector<float>> values_;  ///< Theirs, by column.
  std::vector<double> block_ = std::vector<double>(3 * block_rows);
  std::vector<double> pending_rows_;
  Model model_;
};

inline bool is_finite(const Vec3& v) { return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]); }

/// Scanners and data frames write NaN for a point that is missing. Refuses a cloud that has no other.
void remove_missing_points(Model& cloud);

}  // namespace mote::app
