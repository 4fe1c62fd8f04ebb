#include "formats/stl.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "formats/refusal.hpp"
#include "formats/scalar.hpp"
#include "formats/text.hpp"
#include "formats/vertex_reader.hpp"

namespace mote::app {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_facet_bytes = 50;

std::uint64_t facet_count(std::string_view bytes) {
  return static_cast<std::uint64_t>(load_scalar({Scalar::Kind::unsigned_integer, 4}, &bytes[stl_header_bytes - 4]));
}

void check_corner_count(std::uint64_t count, ModelUse use) {
  if (use == ModelUse::mesh) check_triangle_count(count / 3);
  check_point_count(count);
}

std::vector<Vec3> binary_corners(std::string_view bytes, ModelUse use) {
  if (bytes.size() < stl_header_bytes) refuse("the file is cut short");
  const std::uint64_t count = facet_count(bytes);
  if (count > (bytes.size() - stl_header_bytes) / stl_facet_bytes)
    refuse("the file is cut short of its {} triangles", count);
  check_corner_count(3 * count, use);
  std::vector<Vec3> corners(static_cast<std::size_t>(3 * count));
  for (std::size_t i = 0; i < count; ++i)
    std::memcpy(&corners[3 * i], &bytes[stl_header_bytes + (i * stl_facet_bytes) + sizeof(Vec3)], 3 * sizeof(Vec3));
  return corners;
}

std::vector<Vec3> ascii_corners(std::string_view text, ModelUse use) {
  std::vector<Vec3> corners;
  std::string_view rest = without_bom(text);
  const auto line_of = [&](std::string_view word) { return line_number(text, std::to_address(word.begin())); };
  std::size_t in_loop = 0;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::string keyword = lower_case(word.substr(0, 9));
    if (keyword == "solid" || keyword == "endsolid") take_line(rest);
    if (keyword == "endloop" && std::exchange(in_loop, 0) != 3)
      refuse("line {}: a facet needs 3 vertices", line_of(word));
    if (keyword != "vertex") continue;
    ++in_loop;
    for (float& coordinate : corners.emplace_back()) {
      word = take_word(rest);
      if (word.empty()) refuse("the file is cut short");
      const std::optional<double> value = to_number(word);
      if (!value) refuse("line {}: '{}' is not a number", line_of(word), excerpt(word));
      coordinate = static_cast<float>(*value);
    }
    check_corner_count(corners.size(), use);
  }
  if (in_loop != 0) refuse("the file is cut short");
  return corners;
}

}  // namespace

bool is_binary_stl(std::string_view bytes) {
  return bytes.size() >= stl_header_bytes && bytes.size() == stl_header_bytes + (facet_count(bytes) * stl_facet_bytes);
}

bool is_ascii_stl(std::string_view bytes) {
  const std::string head = lower_case(trimmed(without_bom(bytes).substr(0, 1024)));
  return head.starts_with("solid") && head.find('\0') == std::string::npos &&
         (head.find("facet") != std::string::npos || head.find("endsolid") != std::string::npos);
}

Model read_stl(std::string_view bytes, ModelUse use) {
  Model model{.positions = is_ascii_stl(bytes) ? ascii_corners(bytes, use) : binary_corners(bytes, use)};
  if (model.positions.empty()) refuse("it has no triangles");
  if (use == ModelUse::mesh) {
    model.indices.resize(model.positions.size());
    std::iota(model.indices.begin(), model.indices.end(), 0U);
    return model;
  }
  // The file repeats a vertex for each triangle that meets there.
  remove_missing_points(model);
  std::ranges::sort(model.positions);
  model.positions.erase(std::ranges::unique(model.positions).begin(), model.positions.end());
  return model;
}

}  // namespace mote::app
