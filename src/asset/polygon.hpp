// Cuts polygons, concave ones too, into triangles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace mote {

/// Along the normal of the side from which the corners run anticlockwise, and as long as twice the area.
glm::dvec3 area_vector(std::span<const glm::dvec3> corners);

/// Ear clipping is cubic at worst, so one clipper has one allowance of work for all the polygons that it is given.
class EarClipper {
public:
  using Ear = std::array<std::uint32_t, 3>;

  static constexpr std::int64_t default_work = 200'000'000;

  explicit EarClipper(std::int64_t work = default_work) : work_left_(work) {}

  /// Triangles wound as the polygon is, as indices of its three or more corners. Valid until the next call, and empty
  /// if the allowance runs out. A corner on a straight side is kept, so that neighbouring faces still meet edge to
  /// edge.
  std::span<const Ear> clip(std::span<const glm::dvec3> corners);

private:
  struct Link {
    glm::dvec2 point{};
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    bool clipped = false;
  };

  void flatten(std::span<const glm::dvec3> corners);
  [[nodiscard]] bool is_convex(std::uint32_t corner) const;
  bool is_ear(std::uint32_t corner);

  std::int64_t work_left_;
  std::vector<Link> ring_;
  std::vector<std::uint32_t> dents_;  ///< The corners that were not convex, by x. Only these can spoil an ear.
  std::vector<Ear> ears_;
};

}  // namespace mote
