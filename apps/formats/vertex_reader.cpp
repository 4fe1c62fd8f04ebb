#include "formats/vertex_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/colors.hpp"
#include "formats/refusal.hpp"
#include "formats/text.hpp"

namespace mote::app {
namespace {

/// Position, intensity, colour and normal.
constexpr std::size_t max_unnamed_columns = 10;

}  // namespace

VertexReader::VertexReader(std::vector<Column> columns, ModelUse use, std::size_t expected_rows, FourthChannel fourth)
    : columns_(std::move(columns)), seeks_origin_(use == ModelUse::points) {
  check_point_count(expected_rows);
  std::vector<std::string> names;
  names.reserve(columns_.size());
  for (const Column& column : columns_) names.push_back(column.name);
  if (std::ranges::all_of(names, &std::string::empty)) {
    if (names.size() < 2) refuse("a point needs at least 2 numbers, and these have {}", names.size());
    unnamed_ = fourth;
    values_.resize(std::min(names.size(), max_unnamed_columns));
    for (std::size_t i = 0; i < values_.size(); ++i) (i < 3 ? roles_.position : kept_).push_back(i);
  } else {
    roles_ = roles_by_name(names);
    if (roles_.position.empty())
      refuse("it needs columns named x and y, and has {}", excerpt(fmt::format("{}", fmt::join(names, ", "))));
    if (use == ModelUse::points) roles_.uv.clear();
    has_byte_colors_ = !roles_.color.empty() &&
                       std::ranges::all_of(roles_.color, [&](std::size_t i) { return columns_[i].type.bytes == 1; });
    values_.resize(names.size());
    for (const auto* role : {&roles_.normal, &roles_.color, &roles_.sh_color, &roles_.intensity, &roles_.uv}) {
      if (role != &roles_.color || !has_byte_colors_) kept_.insert(kept_.end(), role->begin(), role->end());
    }
  }
  model_.positions.reserve(expected_rows);
  if (has_byte_colors_) model_.colors.reserve(expected_rows);
  for (const std::size_t column : kept_) values_[column].reserve(expected_rows);
}

std::vector<VertexReader::Column> VertexReader::parsed_columns(std::span<const std::string> names) {
  std::vector<Column> columns;
  for (const std::string& name : names)
    columns.push_back({name, {}, columns.size() * sizeof(double), names.size() * sizeof(double)});
  return columns;
}

bool VertexReader::uses(std::size_t column) const {
  return std::ranges::count(roles_.position, column) + std::ranges::count(kept_, column) > 0;
}

std::span<double> VertexReader::load(std::size_t column, const char* data, std::size_t first, std::size_t count,
                                     std::size_t slot) {
  const Column& from = columns_[column];
  const std::span<double> out = std::span(block_).subspan(slot * block_rows, count);
  load_scalars(from.type, data + from.offset + (first * from.stride), from.stride, out);
  return out;
}

void VertexReader::add_positions(const char* data, std::size_t first, std::size_t count) {
  const std::span<double> x = load(roles_.position[0], data, first, count, 0);
  const std::span<double> y = load(roles_.position[1], data, first, count, 1);
  // Nothing else writes the third slot, so for 2D points it stays 0.
  const std::span<double> z =
      roles_.position.size() > 2 ? load(roles_.position[2], data, first, count, 2) : std::span(block_).last(block_rows);
  for (std::size_t i = 0; seeks_origin_ && i < count; ++i) {
    const double distance = std::sqrt((x[i] * x[i]) + (y[i] * y[i]) + (z[i] * z[i]));
    // A scanner writes NaN or 0, 0, 0 for a miss.
    seeks_origin_ = !std::isfinite(distance) || distance == 0;
    if (seeks_origin_ || distance <= min_origin_distance) continue;
    model_.origin = {std::round(x[i]), std::round(y[i]), std::round(z[i])};
    for (Vec3& miss : model_.positions) {
      for (std::size_t axis = 0; axis < 3; ++axis) miss[axis] -= static_cast<float>(model_.origin[axis]);
    }
  }
  const auto [x0, y0, z0] = model_.origin;
  model_.positions.resize(model_.positions.size() + count);
  const std::span<Vec3> out = std::span(model_.positions).last(count);
  for (std::size_t i = 0; i < count; ++i)
    out[i] = {static_cast<float>(x[i] - x0), static_cast<float>(y[i] - y0), static_cast<float>(z[i] - z0)};
}

void VertexReader::add_byte_colors(const char* data, std::size_t first, std::size_t count) {
  model_.colors.resize(model_.colors.size() + count, {255, 255, 255, 255});
  const std::span<Rgba8> out = std::span(model_.colors).last(count);
  for (std::size_t channel = 0; channel < roles_.color.size(); ++channel) {
    const std::size_t stride = columns_[roles_.color[channel]].stride;
    const char* const from = data + columns_[roles_.color[channel]].offset + (first * stride);
    for (std::size_t i = 0; i < count; ++i) out[i][channel] = static_cast<std::uint8_t>(from[i * stride]);
  }
}

void VertexReader::add_rows(const char* data, std::size_t count) {
  check_point_count(model_.positions.size() + count);
  for (std::size_t first = 0; first < count; first += block_rows) {
    const std::size_t rows = std::min(block_rows, count - first);
    add_positions(data, first, rows);
    if (has_byte_colors_) add_byte_colors(data, first, rows);
    for (const std::size_t column : kept_) {
      const std::span<double> loaded = load(column, data, first, rows, 0);
      values_[column].insert(values_[column].end(), loaded.begin(), loaded.end());
    }
  }
}

void VertexReader::add_row(std::span<const double> row) {
  pending_rows_.insert(pending_rows_.end(), row.begin(), row.end());
  if (pending_rows_.size() >= 8 * block_rows) flush();
}

void VertexReader::flush() {
  add_rows(reinterpret_cast<const char*>(pending_rows_.data()), pending_rows_.size() / columns_.size());
  pending_rows_.clear();
}

std::vector<Rgba8> VertexReader::kept_colors() const {
  const auto channels = [&](const ColumnRoles::Indices& role) {
    std::vector<ColorChannel> found;
    for (const std::size_t column : role) found.emplace_back(values_[column]);
    return found;
  };
  if (roles_.is_color_linear) return colors_from_linear(channels(roles_.color));
  if (!roles_.color.empty())
    return colors_from_channels(channels(roles_.color), columns_[roles_.color[0]].holds_integers);
  if (!roles_.sh_color.empty()) return colors_from_harmonics(channels(roles_.sh_color));
  if (!roles_.intensity.empty()) return colors_from_intensity(values_[roles_.intensity[0]]);
  return {};
}

Model VertexReader::finish() && {
  flush();
  if (unnamed_) roles_ = roles_by_value(values_, *unnamed_);
  if (!has_byte_colors_) model_.colors = kept_colors();
  make_opaque_if_invisible(model_.colors);

  if (!roles_.normal.empty()) model_.normals.resize(model_.positions.size());
  for (std::size_t i = 0; i < model_.normals.size(); ++i) {
    const Vec3 normal{values_[roles_.normal[0]][i], values_[roles_.normal[1]][i], values_[roles_.normal[2]][i]};
    if (is_finite(normal)) model_.normals[i] = normal;
  }
  if (!roles_.uv.empty()) model_.uvs.resize(model_.positions.size());
  for (std::size_t i = 0; i < model_.uvs.size(); ++i)
    model_.uvs[i] = {values_[roles_.uv[0]][i], 1 - values_[roles_.uv[1]][i]};
  return std::move(model_);
}

void remove_missing_points(Model& cloud) {
  if (!std::ranges::all_of(cloud.positions, is_finite)) {
    const auto compact = [&](auto& attribute) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < attribute.size(); ++i) {
        if (is_finite(cloud.positions[i])) attribute[kept++] = attribute[i];
      }
      attribute.resize(kept);
    };
    compact(cloud.normals);
    compact(cloud.colors);
    compact(cloud.uvs);
    compact(cloud.positions);
  }
  if (cloud.positions.empty()) refuse("it has no points");
}

}  // namespace mote::app
