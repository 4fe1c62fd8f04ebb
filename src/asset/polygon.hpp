// Polygon triangulation by ear clipping (Meisters, "Polygons Have Ears", 1975). Polygons may be concave.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace mote {

/// The polygon's normal, for anticlockwise winding, scaled by twice its area.
glm::dvec3 area_vector(std::span<const glm::dvec3> corners);

/// Ear clipping is O(n^3) at worst, so all the polygons that one clipper is given share one budget of tests.
class EarClipper {
public:
  using Ear = std::array<std::uint32_t, 3>;

  static constexpr std::int64_t default_budget = 200'000'000;

  explicit EarClipper(std::int64_t budget = default_budget) : budget_(budget) {}

  /// Triangles with the polygon's winding order, as indices of its three or more corners. Valid until the next call,
  /// and empty if the budget runs out. Collinear vertices are kept, to avoid T-junctions with neighbouring faces.
  std::span<const Ear> clip(std::span<const glm::dvec3> corners);

private:
  struct Vertex {
    glm::dvec2 point{};
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    bool clipped = false;
  };

  void project_to_2d(std::span<const glm::dvec3> corners);
  [[nodiscard]] bool is_convex(std::uint32_t corner) const;
  bool is_ear(std::uint32_t corner);

  std::int64_t budget_;
  std::vector<Vertex> ring_;
  std::vector<std::uint32_t> reflex_;  ///< Non-convex vertices, sorted by x. Only these can lie inside an ear.
  std::vector<Ear> ears_;
};

}  // namespace mote
