// What the columns of a table of vertices mean. PLY, delimited text and .npy all name them by these rules.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace mote::app {

/// The indices of each attribute's columns. An attribute that the table lacks has none.
struct ColumnRoles {
  using Indices = std::vector<std::size_t>;

  Indices position;  ///< Two or three.
  Indices normal;
  Indices color;      ///< Three or four.
  Indices sh_color;   ///< A Gaussian splat's spherical harmonics of degree 0, and perhaps the logit of its opacity.
  Indices intensity;  ///< Only where there is no colour.
  Indices uv;
  bool is_color_linear = false;  ///< As an attribute is, in what `mote simulate` writes.
};

/// Case, punctuation and units in brackets do not matter.
ColumnRoles roles_by_name(std::span<const std::string> names);

/// Where a fourth column beside a colour's three most likely is, when their values do not say.
enum class FourthChannel : unsigned char { intensity_first, alpha_last };

/// For columns with no names: the attributes other than the position, judged by the values of the fourth column on.
ColumnRoles roles_by_value(std::span<const std::vector<float>> columns, FourthChannel fourth);

}  // namespace mote::app
