#include "formats/column_roles.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string_view>

#include "formats/text.hpp"

namespace mote::app {
namespace {

using Indices = ColumnRoles::Indices;
using ValueColumns = std::span<const std::vector<float>>;

std::string name_key(std::string_view name) {
  std::string key = lower_case(name.substr(0, name.find_first_of("([")));
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return key;
}

class NameIndex {
public:
  explicit NameIndex(std::span<const std::string> names) {
    for (const std::string& name : names) keys_.push_back(name_key(name));
  }

  /// The columns of the first spelling that has `required` components or more: a stem before each word of a suffix
  /// list.
  [[nodiscard]] Indices find(std::size_t required, std::initializer_list<std::string_view> stems,
                             std::initializer_list<std::string_view> suffix_lists) const {
    for (const std::string_view stem : stems) {
      for (const std::string_view suffixes : suffix_lists) {
        if (Indices found = components(stem, suffixes); found.size() >= required) return found;
      }
    }
    return {};
  }

private:
  [[nodiscard]] Indices components(std::string_view stem, std::string_view suffixes) const {
    Indices found;
    while (!suffixes.empty()) {
      const auto key = std::ranges::find(keys_, std::string(stem).append(take_word(suffixes)));
      if (key == keys_.end()) break;
      found.push_back(static_cast<std::size_t>(key - keys_.begin()));
    }
    return found;
  }

  std::vector<std::string> keys_;
};

Indices find_position(const NameIndex& names) {
  Indices found = names.find(2, {""}, {"x y z"});
  if (found.empty())
    found = names.find(2, {"position", "positions", "pos", "point", "points", "xyz", "p"}, {"x y z", "0 1 2"});
  if (found.empty()) found = names.find(2, {""}, {"easting northing", "east north", "longitude latitude", "lon lat"});
  if (found.size() == 2) {
    const Indices height = names.find(1, {""}, {"z", "elevation", "elev", "altitude", "alt", "height"});
    found.insert(found.end(), height.begin(), height.end());
  }
  return found;
}

Indices find_color(const NameIndex& names) {
  Indices found = names.find(3, {"", "diffuse"}, {"red green blue alpha", "r g b a", "rf gf bf af"});
  if (!found.empty()) return found;
  return names.find(3, {"color", "colors", "colour", "rgb", "rgba", "cd"}, {"r g b a", "0 1 2 3"});
}

/// Unit vectors, or zeros. Pure red, green and blue are unit vectors too, so some value must be neither 0 nor 1.
bool are_normals(ValueColumns xyz) {
  bool has_other_value = false;
  for (std::size_t i = 0; i < xyz[0].size(); ++i) {
    const float x = xyz[0][i];
    const float y = xyz[1][i];
    const float z = xyz[2][i];
    const float squared = (x * x) + (y * y) + (z * z);
    if (squared > 0 && std::abs(squared - 1) > 0.05F) return false;
    has_other_value |= squared > 0 && std::max({x, y, z}) != 1;
  }
  return has_other_value;
}

struct ValueRange {
  explicit ValueRange(std::span<const float> values) {
    for (const float value : values) {
      low = std::min(low, value);
      high = std::max(high, value);
      is_whole &= value == std::trunc(value);
    }
  }

  float low = INFINITY;
  float high = -INFINITY;
  bool is_whole = true;
};

/// Whether three columns could be one colour's channels, all on the same scale.
bool share_color_scale(std::span<const ValueRange> rgb) {
  const auto all = [&](auto test) { return std::ranges::all_of(rgb, test); };
  if (!all([](const ValueRange& r) { return r.low >= 0; })) return false;
  return all([](const ValueRange& r) { return r.high <= 1; }) ||
         all([](const ValueRange& r) { return r.high <= 255 && (r.is_whole || r.high >= 2); }) ||
         all([](const ValueRange& r) { return r.high <= 65535 && r.is_whole && (r.high > 255 || r.high == 0); });
}

Indices guess_color(ValueColumns columns, const Indices& rest, FourthChannel fourth) {
  if (rest.size() < 3) return {};
  std::vector<ValueRange> ranges;
  for (const std::size_t column : rest) ranges.emplace_back(columns[column]);
  const bool is_first = share_color_scale(std::span(ranges).first(3));
  const bool is_second = rest.size() > 3 && share_color_scale(std::span(ranges).subspan(1, 3));
  if (is_first && is_second) {
    if (fourth == FourthChannel::alpha_last && rest.size() == 4) return rest;
    // A constant last column is an opaque alpha.
    if (ranges[3].low == ranges[3].high && ranges[0].low != ranges[0].high) return {rest[0], rest[1], rest[2]};
  }
  if (is_second) return {rest[1], rest[2], rest[3]};
  return is_first ? Indices{rest[0], rest[1], rest[2]} : Indices{};
}

}  // namespace

ColumnRoles roles_by_name(std::span<const std::string> names) {
  const NameIndex index(names);
  ColumnRoles roles{.position = find_position(index),
                    .normal = index.find(3, {"n", "normal", "normals"}, {"x y z", "0 1 2"}),
                    .color = find_color(index),
                    .uv = index.find(2, {"", "texture"}, {"s t", "u v"})};
  if (!index.find(2, {""}, {"age lifetime"}).empty()) {
    const auto attribute = std::ranges::find_if(names, [](const std::string& name) { return name.ends_with(".r"); });
    if (roles.color.empty() && attribute != names.end())
      roles.color = index.find(3, {name_key(attribute->substr(0, attribute->size() - 1))}, {"r g b a"});
    roles.is_color_linear = !roles.color.empty() && names[roles.color[0]].ends_with(".r");
  }
  if (roles.color.empty()) roles.sh_color = index.find(3, {""}, {"fdc0 fdc1 fdc2 opacity"});
  if (roles.color.empty() && roles.sh_color.empty()) roles.intensity = index.find(1, {"", "scalar"}, {"intensity"});
  return roles;
}

ColumnRoles roles_by_value(ValueColumns columns, FourthChannel fourth) {
  ColumnRoles roles;
  Indices rest;
  for (std::size_t i = 3; i < columns.size(); ++i) {
    if (roles.normal.empty() && i + 3 <= columns.size() && are_normals(columns.subspan(i, 3))) {
      roles.normal = {i, i + 1, i + 2};
      i += 2;
    } else {
      rest.push_back(i);
    }
  }
  roles.color = guess_color(columns, rest, fourth);
  if (rest.size() == 1) roles.intensity = rest;
  return roles;
}

}  // namespace mote::app
