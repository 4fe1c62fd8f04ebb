// Vector fields in the "fluid grid ASCII" format.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

namespace mote {

inline constexpr std::uint32_t max_field_resolution = 256;

/// A uniform grid of cell-centred vectors.
struct VectorField {
  glm::uvec3 counts{};
  glm::vec3 low{};
  glm::vec3 high{};
  std::vector<glm::vec3> vectors;  ///< x fastest, then y.

  bool operator==(const VectorField&) const = default;
};

/// Fails, with the line number, if the text is malformed.
VectorField read_fga(std::string_view text);

}  // namespace mote
